/* The triangles of a block, a platform or rough ground. */
#ifndef CLI_PIECE_MESH_H
#define CLI_PIECE_MESH_H

#include "pieces.h"

/* One rigid mesh on one joint, kept in the arena. A box's uvs run from 0 to 1 over each face, which is how
 * its edges are drawn. Null if memory is refused. */
const amble_model *piece_model(amb_arena *arena, const piece *part);

#endif
