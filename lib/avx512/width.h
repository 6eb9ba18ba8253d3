/* The lanes of a 512-bit register. */
#ifndef WIDTH_H
#define WIDTH_H

#define LANES32 16
#define LANES64 8

#include "width_contract.h"

#endif
