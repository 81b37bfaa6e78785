/* Crozzles whose words are drawn from the user's dictionary. */
#ifndef CROZZLE_GENERATE_H
#define CROZZLE_GENERATE_H

struct generation;

void generate_crozzle(struct generation *generation);

#endif
