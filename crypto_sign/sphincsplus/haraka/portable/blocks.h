/* Without VAES, a register holds one block. */
#ifndef BLOCKS_H
#define BLOCKS_H

#include "block.h"

#endif
