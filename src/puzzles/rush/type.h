/* Rush Hour, as the rest of the library sees it. */
#ifndef RUSH_TYPE_H
#define RUSH_TYPE_H

#include "framework/puzzle_type.h"

extern const struct puzzle_type RUSH_TYPE;

#endif
