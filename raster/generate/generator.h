/* The code generator. It compiles a segment once interpreting it has cost about as much as that
 * would, so a small frame never waits for it, and the code serves every later frame of its engine.
 */
#ifndef PLUMB_GENERATE_GENERATOR_H
#define PLUMB_GENERATE_GENERATOR_H

#include "program/segments.h"

/* It compiles what pays, or `always`. NULL if this build or these vectors have no generator. */
struct generator *plumb_generator_create(int lanes, bool always);
/* As plumb_engine_expect_frames. */
void plumb_generator_expect(struct generator *generator, int reuse);

/* These take NULL. */
void plumb_generator_destroy(struct generator *generator);
/* How many segments have been compiled. */
int plumb_generator_segments(const struct generator *generator);
/* Loads LLVM, and says whether that could be done. */
bool plumb_generator_works(struct generator *generator);

#endif
