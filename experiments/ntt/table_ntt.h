/* SWIFFT and gSWIFFT by the delta-parallel NTT of the K2SN-MSS paper, section 4, with the inputs
 * in the order of swifft.h. SWIFFT's input indexes a table, so this is not for secrets. */
#ifndef TABLE_NTT_H
#define TABLE_NTT_H

#include "swifft.h"

/* Derive the tables, and take the key: row by row, with entries from 0 to 256. */
void table_setup(const uint16_t key[SWIFFT_INPUTS]);

void table_swifft(uint8_t out[SWIFFT_BYTES], const uint8_t in[SWIFFT_INPUT_BYTES]);

/* The inputs are from 0 to 256. */
void table_gswifft(uint8_t out[SWIFFT_BYTES], const uint16_t in[SWIFFT_INPUTS]);

#endif
