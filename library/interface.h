/* The installed header, for the library's own files. The shared library exports nothing else. */
#ifndef INTERFACE_H
#define INTERFACE_H

#pragma GCC visibility push(default)
#include "sigcycles.h"
#pragma GCC visibility pop

#endif
