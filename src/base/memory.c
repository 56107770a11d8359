#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

/* Sits just before the memory that it describes. */
typedef struct amb_block {
    struct amb_block *next, *previous;
    void *start;
    size_t size;
} amb_block;

static void *system_allocate(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void system_release(void *user, void *memory, size_t size) {
    (void)user;
    (void)size;
    free(memory);
}

amb_arena amb_arena_make(const amble_allocator *allocator) {
    bool given = allocator && allocator->allocate && allocator->release;
    return (amb_arena){.allocator =
                           given ? *allocator : (amble_allocator){system_allocate, system_release, NULL}};
}

void *amb_allocate(amb_arena *arena, size_t count, size_t item_size) {
    if (item_size && count > (SIZE_MAX / 2) / item_size) {
        return NULL;
    }
    size_t size = count * item_size + sizeof(amb_block) + ALIGNMENT;
    char *start = arena->allocator.allocate(arena->allocator.user, size);
    if (!start) {
        return NULL;
    }
    char *memory = start + sizeof(amb_block);
    memory += (ALIGNMENT - (uintptr_t)memory % ALIGNMENT) % ALIGNMENT;
    amb_block *block = (amb_block *)(void *)memory - 1;
    *block = (amb_block){.next = arena->blocks, .start = start, .size = size};
    if (block->next) {
        block->next->previous = block;
    }
    arena->blocks = block;
    arena->bytes += size;
    return memset(memory, 0, count * item_size);
}

void *amb_copy(amb_arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = amb_allocate(arena, count, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

char *amb_copy_text(amb_arena *arena, const char *text) {
    return amb_copy(arena, text, strlen(text) + 1, 1);
}

void *amb_grow(amb_arena *arena, void *items, size_t *capacity, size_t count, size_t item_size) {
    if (items && count <= *capacity) {
        return items;
    }
    size_t longer = count > *capacity * 2 ? count : *capacity * 2;
    void *copy = amb_allocate(arena, longer, item_size);
    if (!copy) {
        return NULL;
    }
    if (items) {
        memcpy(copy, items, *capacity * item_size);
        amb_free(arena, items);
    }
    *capacity = longer;
    return copy;
}

void amb_free(amb_arena *arena, void *memory) {
    if (!memory) {
        return;
    }
    amb_block *block = (amb_block *)memory - 1;
    *(block->previous ? &block->previous->next : &arena->blocks) = block->next;
    if (block->next) {
        block->next->previous = block->previous;
    }
    arena->bytes -= block->size;
    arena->allocator.release(arena->allocator.user, block->start, block->size);
}

void amb_arena_free(amb_arena arena) {
    for (amb_block *block = arena.blocks; block;) {
        amb_block *next = block->next;
        arena.allocator.release(arena.allocator.user, block->start, block->size);
        block = next;
    }
}
