/* The elementary functions. Their bits are part of Plumbline's promise, so they use nothing but
 * IEEE 754 arithmetic: a short Taylor series in double, rounded once. Each is within 1 ULP. */
#ifndef PLUMB_NUMBER_MATHS_H
#define PLUMB_NUMBER_MATHS_H

#include "number/lanes.h"

#define PI 3.14159265358979323846

vfloat LEVEL(sine)(vfloat x);
vfloat LEVEL(cosine)(vfloat x);
vfloat LEVEL(exponential)(vfloat x); /* base 2, as is the logarithm */
vfloat LEVEL(logarithm)(vfloat x);
vfloat LEVEL(power)(vfloat x, vfloat y); /* NaN for x < 0, and for 0 to the power 0 */
vfloat LEVEL(arctangent)(vfloat y, vfloat x);

/* The same for a set of a block's vectors. The strides are from one row to the next. */
typedef void block_function(uint64_t vectors, int32_t *results, const int32_t *x, size_t stride);
block_function LEVEL(sines), LEVEL(cosines), LEVEL(exponentials), LEVEL(logarithms);
void LEVEL(powers)(uint64_t vectors, int32_t *results, const int32_t *x, size_t x_stride,
                   const int32_t *y, size_t y_stride);

#endif
