/* The picture of a Crozzle. */
#ifndef CROZZLE_DRAW_H
#define CROZZLE_DRAW_H

#include "framework/puzzle_type.h"

draw_function draw_crozzle;

#endif
