
/* The class, as a position in model_labels(). Unless it is null, `probabilities` gets 1 there and 0 elsewhere. */
static inline int model_predict(const model_real inputs[MODEL_INPUTS], model_real *probabilities) {
    model_real output;
    int best = 0;
    model_outputs(inputs, &output);
    while (best + 1 < MODEL_CLASSES && 2 * output > model_codes[best] + model_codes[best + 1]) best++;
    for (int at = 0; probabilities && at < MODEL_CLASSES; at++) probabilities[at] = (model_real)(at == best);
    return best;
}

