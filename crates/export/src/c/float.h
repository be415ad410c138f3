/* An RBF network, exported by rbfnet. It needs C99's math library and no heap. */
#include <math.h>
#include <stdint.h>

typedef float model_real;
#define MODEL_MATH(name) name##f
