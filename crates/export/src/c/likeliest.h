
static inline int model_largest(const model_real *values, int count) {
    int best = 0;
    for (int at = 1; at < count; at++) best = values[at] > values[best] ? at : best;
    return best;
}

static inline void model_softmax(model_real *values) {
    const model_real largest = values[model_largest(values, MODEL_OUTPUTS)];
    model_real total = 0;
    for (int at = 0; at < MODEL_OUTPUTS; at++) total += values[at] = MODEL_MATH(exp)(values[at] - largest);
    for (int at = 0; at < MODEL_OUTPUTS; at++) values[at] /= total;
}

/* The class, as a position in model_labels(). Unless it is null, `probabilities` gets one for each class. */
static inline int model_predict(const model_real inputs[MODEL_INPUTS], model_real *probabilities) {
    model_real outputs[MODEL_OUTPUTS];
#if defined(MODEL_FAINTEST)
    /* The pignistic probabilities, which flatten beyond the units' radii. */
    const model_real beyond = MODEL_MATH(fmax)(model_outputs(inputs, outputs) - 1, 0);
    const model_real reliability = MODEL_MATH(exp)(-2 * beyond * beyond);
    model_real shares[MODEL_CLASSES] = {0};
    model_softmax(outputs);
    for (int32_t at = 0; at < MODEL_OUTPUTS * MODEL_CLASSES; at++) shares[at % MODEL_CLASSES] += outputs[at / MODEL_CLASSES] * model_shares[at];
    const int best = model_largest(shares, MODEL_CLASSES);
    for (int at = 0; probabilities && at < MODEL_CLASSES; at++) probabilities[at] = reliability * shares[at] + (1 - reliability) / MODEL_CLASSES;
#elif defined(MODEL_KNEE)
    model_outputs(inputs, outputs);
    const int best = model_largest(outputs, MODEL_CLASSES);
    if (!probabilities) return best;
    for (int at = 0; at < MODEL_CLASSES; at++) probabilities[at] = MODEL_POWER * MODEL_MATH(asinh)(outputs[at] / MODEL_KNEE);
    model_softmax(probabilities);
#else
    /* The nearest probabilities: all are lowered alike until the positive ones sum to 1. */
    model_outputs(inputs, outputs);
    const int best = model_largest(outputs, MODEL_CLASSES);
    model_real shift = outputs[best] - 1;
    for (int least = 0; probabilities && least < MODEL_CLASSES; least++) {
        model_real sum = -1, count = 0;
        for (int at = 0; at < MODEL_CLASSES; at++) {
            if (outputs[at] >= outputs[least]) sum += outputs[at], count++;
        }
        shift = MODEL_MATH(fmax)(shift, sum / count);
    }
    for (int at = 0; probabilities && at < MODEL_CLASSES; at++) probabilities[at] = MODEL_MATH(fmax)(outputs[at] - shift, 0);
#endif
    return best;
}

