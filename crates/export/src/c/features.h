
/* An input is a number, a time in seconds since 1970, or a position in its list of categories.
   NAN is a missing value or an unknown category. */
static inline void model_features(const model_real *inputs, model_real *features) {
    const model_real turn = (model_real)6.283185307179586, far = (model_real)1e15;
    for (int32_t at = 0; at < MODEL_FEATURES; at++) {
        const model_real cell = inputs[model_sources[2 * at]];
        const model_real *rule = &model_rules[2 * at], *scaling = &model_scaling[4 * at];
        const int missing = isnan(cell) != 0;
        model_real value;
        switch (model_sources[2 * at + 1]) {
        case 0: value = missing ? rule[0] : cell; break;
        case 1: value = (model_real)missing; break;
        case 2: value = (model_real)(cell == rule[0]); break;
        default: value = missing ? 0 : MODEL_MATH(sin)(turn * MODEL_MATH(fmod)(cell, rule[0]) / rule[0] + rule[1]);
        }
        value = ((value - scaling[0]) * scaling[1] - scaling[2]) * scaling[3];
        value = value > far ? far : value < -far ? -far : value;
        features[at] = value / MODEL_MATH(sqrt)(1 + MODEL_BEND * value * value);
    }
}

