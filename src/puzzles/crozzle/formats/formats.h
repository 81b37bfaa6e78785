/* The file formats of Crozzle. docs/crozzle.md describes them. */
#ifndef CROZZLE_FORMATS_FORMATS_H
#define CROZZLE_FORMATS_FORMATS_H

#include "puzzles/crozzle/model.h"

extern const struct format CROZZLE_JSON, CROZZLE_TEXT;

#endif
