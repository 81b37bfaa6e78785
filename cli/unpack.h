/* Compressed inputs, unpacked by the system's own gzip, xz or bzip2. */
#ifndef CLI_UNPACK_H
#define CLI_UNPACK_H

#include "gadgetry.h"

gadgetry_unpacker unpack;

#endif
