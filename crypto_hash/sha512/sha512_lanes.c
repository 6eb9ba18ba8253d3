#include "sha512_lanes.h"

void sha512_compress_lanes(lanes64 state[8], const lanes64 block[16])
{
    lanes64 w[16];

    UNROLL
    for (int i = 0; i < 16; i++)
        w[i] = block[i];
    sha512_compress(state, w);
}
