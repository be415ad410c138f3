
/* Writes the network's outputs. An evidential one also returns how many radii away its nearest unit is. */
static inline model_real model_outputs(const model_real *inputs, model_real *outputs) {
    model_real features[MODEL_FEATURES], scaled[MODEL_FEATURES], lost[MODEL_OUTPUTS], nearest = INFINITY;
    int32_t unit = 0;
    model_features(inputs, features);
    for (int32_t at = 0; at < MODEL_OUTPUTS; at++) {
        outputs[at] = model_bias[at];
        lost[at] = 0;
    }
    for (int32_t block = 0; block < MODEL_BLOCKS; block++) {
        for (int32_t at = 0; at < MODEL_FEATURES; at++) scaled[at] = features[at] * model_scales[block * MODEL_FEATURES + at];
        for (const int32_t end = unit + model_blocks[2 * block]; unit < end; unit++) {
            model_real squared = 0, exponent;
            for (int32_t at = 0; at < MODEL_FEATURES; at++) {
                const model_real gap = scaled[at] - model_centres[unit * MODEL_FEATURES + at];
                squared += gap * gap;
            }
            exponent = model_gammas[unit] * (model_blocks[2 * block + 1] ? MODEL_MATH(sqrt)(squared) : squared);
#ifdef MODEL_FAINTEST
            exponent = MODEL_MATH(fmin)(exponent, MODEL_FAINTEST);
            nearest = MODEL_MATH(fmin)(nearest, MODEL_MATH(sqrt)(squared) / model_radii[unit]);
#endif
            const model_real activation = MODEL_MATH(exp)(-exponent);
            /* Kahan's sum, as large weights cancel. */
            for (int32_t at = 0; at < MODEL_OUTPUTS; at++) {
                const model_real term = activation * model_weights[unit * MODEL_OUTPUTS + at] - lost[at];
                const model_real sum = outputs[at] + term;
                lost[at] = (sum - outputs[at]) - term;
                outputs[at] = sum;
            }
        }
    }
    return nearest;
}

