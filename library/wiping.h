/* Clearing what a scheme left on the stack. */
#ifndef WIPING_H
#define WIPING_H

#include "interface.h"

/* Zero `bytes` of the stack below the caller, or as many as the thread has left. Returns `status`
 * and keeps errno, so that it can wrap the call whose traces it clears. */
int sigcycles_clear_stack(size_t bytes, int status);

#endif
