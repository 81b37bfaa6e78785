/* The picture of a Rush Hour board. */
#ifndef RUSH_DRAW_H
#define RUSH_DRAW_H

#include "framework/puzzle_type.h"

draw_function draw_rush;

#endif
