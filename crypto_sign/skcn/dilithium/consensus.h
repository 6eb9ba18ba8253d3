/* Dilithium's rounding, under the name of SKCN's key consensus. */
#ifndef CONSENSUS_H
#define CONSENSUS_H

#include "decompose.h"

ALWAYS_INLINE struct split con(lanes32 r)
{
    return decompose(r);
}

#endif
