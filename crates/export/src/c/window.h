
/* The model's inputs from MODEL_SAMPLES samples at MODEL_RATE a second. Each sample is
   MODEL_CHANNELS numbers, in the order of model_channel_names(). */
static inline void model_window_inputs(const model_real *samples, model_real inputs[MODEL_INPUTS]) {
    model_real signal[MODEL_SAMPLES];
    const int32_t *band = model_bands;
    for (int32_t input = 0; input < MODEL_INPUTS; input++, band += 3 + band[2]) {
        model_real power = 0;
        for (int32_t at = 0; at < MODEL_SAMPLES; at++) {
            const model_real *sample = &samples[at * MODEL_CHANNELS];
            model_real squared = 0;
            for (int32_t part = 0; part < band[2]; part++) squared += sample[band[3 + part]] * sample[band[3 + part]];
            signal[at] = band[2] == 1 ? sample[band[3]] : MODEL_MATH(sqrt)(squared);
        }
        for (int32_t bin = band[0]; bin <= band[1]; bin++) {
            /* A constant only reaches bin 0. Elsewhere, taking it out saves digits. */
            const model_real level = bin ? signal[0] : 0;
            model_real sines = 0, cosines = 0;
            for (int32_t at = 0, step = 0; at < MODEL_SAMPLES; at++) {
                sines += (signal[at] - level) * model_turns[2 * step];
                cosines += (signal[at] - level) * model_turns[2 * step + 1];
                step += step + bin < MODEL_SAMPLES ? bin : bin - MODEL_SAMPLES;
            }
            power += sines * sines + cosines * cosines;
        }
        power = MODEL_MATH(sqrt)(power / (model_real)(band[1] - band[0] + 1));
        inputs[input] = MODEL_LOGARITHM ? MODEL_MATH(log)(MODEL_MATH(fmax)(power, MODEL_LEAST_MAGNITUDE)) : power;
    }
}
