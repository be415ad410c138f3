
/* The predicted value. */
static inline model_real model_predict(const model_real inputs[MODEL_INPUTS]) {
    model_real output;
    model_outputs(inputs, &output);
    output = model_head[0] + model_head[1] * output;
    return output < model_head[2] ? model_head[2] : output > model_head[3] ? model_head[3] : output;
}

