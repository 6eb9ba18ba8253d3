/* ref/chunk.h with one load for a coefficient, and no wider a load than that takes. */
#ifndef CHUNK_H
#define CHUNK_H

#include <stdint.h>

#include "hfe_params.h"

typedef uint64_t chunk __attribute__((vector_size(HFE_EQUATIONS < 264 ? 32 : 64)));

#endif
