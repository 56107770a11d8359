/* Writes a clip as Mixamo hands one out "without skin": an FBX in centimetres, with mixamorig: joints whose
 * rest turns are pre-rotations, an empty take, and a take named "mixamo.com". */
#ifndef AMBLE_TESTS_MIXAMO_H
#define AMBLE_TESTS_MIXAMO_H

#include <amble/rig.h>

typedef struct mixamo_form {
    float speed; /* metres a second along +z, added to the hips; 0 for in place */
    bool posed;  /* the joints' own values are the clip's first frame, and not the T-pose */
} mixamo_form;

/* The model is in metres, with y up, and faces +z. Returns the path, in the scratch folder. */
const char *write_mixamo(const char *name, const amble_model *model, const amble_rig *rig, const char *clip,
                         mixamo_form form);

#endif
