/* In place of SUPERCOP's header. randomness.c has the function. */
#ifndef RANDOMBYTES_H
#define RANDOMBYTES_H

#define randombytes sigcycles_randombytes

void randombytes(unsigned char *out, unsigned long long length);

#endif
