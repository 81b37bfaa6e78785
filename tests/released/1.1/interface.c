/* What 1.1 added for programs to rely on. It compiles only while gadgetry.h agrees with it. */
#include <gadgetry.h>

/* NOLINTBEGIN(readability-redundant-declaration,readability-named-parameter) */
typedef int gadgetry_sink(const void *, size_t, void *);
typedef const char *gadgetry_unpacker(const char *, const void *, size_t, gadgetry_sink *, void *,
                                      void *);
void gadgetry_job_on_compressed(gadgetry_job *, gadgetry_unpacker *, void *);
/* NOLINTEND(readability-redundant-declaration,readability-named-parameter) */
