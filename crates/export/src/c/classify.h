
/* model_predict for a window of raw samples. */
static inline int model_classify_window(const model_real *samples, model_real *probabilities) {
    model_real inputs[MODEL_INPUTS];
    model_window_inputs(samples, inputs);
    return model_predict(inputs, probabilities);
}
