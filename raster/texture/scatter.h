/* The texels of linear taps that lie anywhere, with no border. A texel's right neighbour is mostly
 * the next word, and is read with it. */
#ifndef PLUMB_TEXTURE_SCATTER_H
#define PLUMB_TEXTURE_SCATTER_H

#include "texture/sample.h"

struct scatter {
    _Alignas(64) int32_t left[2][BLOCK]; /* indices, in the upper line and the lower */
    int32_t to_right[BLOCK], shares[2][BLOCK];
    uint64_t vectors, wrapped;
    uint64_t close;    /* each four lanes lie among four words, as a stamp's rows do at 1:1 */
    bool across, down; /* some weight along that axis is more than 0 */
};

void LEVEL(find_scatter)(const struct tap *tap, struct axis x, struct axis y,
                         struct scatter *scatter);
/* The words of the left and right texels, in the upper line or the lower. */
void LEVEL(read_scatter)(const int32_t *texels, const struct scatter *scatter, int line,
                         int32_t words[2][BLOCK]);

#endif
