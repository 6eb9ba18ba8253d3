/* How many lanes there are, for files that lay out data but need no vector instruction. */
#ifndef WIDTH_H
#define WIDTH_H

#define LANES32 8
#define LANES64 4

#endif
