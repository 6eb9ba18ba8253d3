/* The piece of a public coefficient that one load brings. */
#ifndef CHUNK_H
#define CHUNK_H

#include <stdint.h>

typedef uint64_t chunk;

#endif
