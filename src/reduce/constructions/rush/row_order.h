/* Which rows of a netlist are needed, and an order for them that keeps few lines alive at once. */
#ifndef REDUCE_CONSTRUCTIONS_RUSH_ROW_ORDER_H
#define REDUCE_CONSTRUCTIONS_RUSH_ROW_ORDER_H

#include "reduce/constructions/rush/netlist.h"

struct line_use {
    uint32_t source;        /* that it comes from or enables, or NO_ID for a gate's line */
    uint32_t reads, writes; /* by the rows that are needed; the goal reads its line once */
};

struct row_order {
    index_array rows; /* each comes after all the rows of the gates that it reads */
    struct line_use *lines;
};

struct row_order row_order_of(struct scope *scope, const struct netlist *net);

#endif
