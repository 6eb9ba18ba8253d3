/* ref/chunk.h with 32-byte loads. */
#ifndef CHUNK_H
#define CHUNK_H

#include <stdint.h>

typedef uint64_t chunk __attribute__((vector_size(32)));

#endif
