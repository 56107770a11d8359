/* A character or a ragdoll as a snapshot holds it. */
#ifndef AMB_WORLD_SAVED_H
#define AMB_WORLD_SAVED_H

#include "base/sparse.h"
#include "world/world.h"

/* One that has been read and checked, and has yet to be put back. */
typedef struct amb_saved {
    uint32_t pieces; /* a bit for each that it has besides its state */
    amb_state state;
    amb_cast cast;
    amb_layers layers;
    amb_body body;
} amb_saved;

void amb_save_character(const amb_character *character, amb_packer *out);
uint64_t amb_hash_character(uint64_t hash, const amb_character *character);

/* It makes room in `character` for what it will need, which changes nothing that can be seen. */
amble_status amb_load_character(amble_world *world, amb_unpacker *in, amb_character *character,
                                amb_saved *saved, amble_error *error);
void amb_put_back_character(amble_world *world, const amb_saved *saved, amb_character *character);

void amb_save_doll(const amb_doll *doll, amb_packer *out);
uint64_t amb_hash_doll(uint64_t hash, const amb_doll *doll);
amble_status amb_load_doll(const amble_world *world, amb_unpacker *in, amb_doll_state *doll,
                           amble_error *error);
void amb_put_back_doll(const amble_world *world, const amb_doll_state *state, amb_doll *doll);

#endif
