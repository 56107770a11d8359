/* Memory from the game's allocator. Each object owns one arena and frees it all at once, so a failed
 * allocation has a single thing to undo. */
#ifndef AMB_BASE_MEMORY_H
#define AMB_BASE_MEMORY_H

#include <amble/base.h>

typedef struct amb_arena {
    amble_allocator allocator;
    struct amb_block *blocks;
    size_t bytes; /* held now */
} amb_arena;

/* A null allocator means malloc. An arena can be moved by assignment, even into its own memory. */
amb_arena amb_arena_make(const amble_allocator *allocator);

/* Zeroed and aligned to 64 bytes. Null if refused or if the size overflows; never null for 0 items. */
void *amb_allocate(amb_arena *arena, size_t count, size_t item_size);
void *amb_copy(amb_arena *arena, const void *items, size_t count, size_t item_size);
char *amb_copy_text(amb_arena *arena, const char *text);

/* Returns `items`, or a longer copy that replaces it, with room for `count`; null if refused. */
void *amb_grow(amb_arena *arena, void *items, size_t *capacity, size_t count, size_t item_size);

/* Frees one allocation early. Null is allowed. */
void amb_free(amb_arena *arena, void *memory);

/* By value, because the arena often lives in the memory that it frees. */
void amb_arena_free(amb_arena arena);

/* Asks the processor for bytes that will soon be read. They need not all be there. */
static inline void amb_fetch(const void *bytes, size_t size) {
#ifdef __GNUC__
    for (size_t line = 0; line < size; line += 64) {
        __builtin_prefetch((const char *)bytes + line);
    }
#else
    (void)bytes;
    (void)size;
#endif
}

#endif
