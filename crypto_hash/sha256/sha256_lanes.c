#include "sha256_lanes.h"

void sha256_compress_lanes(lanes32 state[8], const lanes32 block[16])
{
    lanes32 w[16];

    UNROLL
    for (int i = 0; i < 16; i++)
        w[i] = block[i];
    sha256_compress(state, w);
}
