/* An RBF network, exported by rbfnet. It needs C99's math library and no heap. */
#include <math.h>
#include <stdint.h>

/* Float would change this model's answers. */
typedef double model_real;
#define MODEL_MATH(name) name
