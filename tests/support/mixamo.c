#include "mixamo.h"

#include "base/matrix.h"
#include "imports.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HZ = 30, MOST_FRAMES = 120, CHANNELS = 6, IDS_A_BONE = 10, FIRST_ID = 100 };

static const long long ticks_a_frame = 46186158000LL / HZ;
static const double degrees_a_radian = 57.29577951308232;

static const struct {
    const char *name, *role;
    int parent;
} bones[] = {{"Hips", "hips", -1},
             {"Spine", "spine", 0},
             {"Spine1", "chest", 1},
             {"Spine2", "upperChest", 2},
             {"Neck", "neck", 3},
             {"Head", "head", 4},
             {"LeftShoulder", "leftShoulder", 3},
             {"LeftArm", "leftUpperArm", 6},
             {"LeftForeArm", "leftLowerArm", 7},
             {"LeftHand", "leftHand", 8},
             {"RightShoulder", "rightShoulder", 3},
             {"RightArm", "rightUpperArm", 10},
             {"RightForeArm", "rightLowerArm", 11},
             {"RightHand", "rightHand", 12},
             {"LeftUpLeg", "leftUpperLeg", 0},
             {"LeftLeg", "leftLowerLeg", 14},
             {"LeftFoot", "leftFoot", 15},
             {"LeftToeBase", "leftToes", 16},
             {"RightUpLeg", "rightUpperLeg", 0},
             {"RightLeg", "rightLowerLeg", 18},
             {"RightFoot", "rightFoot", 19},
             {"RightToeBase", "rightToes", 20}};

enum { BONES = COUNT_OF(bones) };

/* For each bone, centimetres from its parent and then degrees about x, y and z. */
typedef struct frame {
    double channels[BONES][CHANNELS];
} frame;

static int32_t joint_of(const amble_rig_info *info, int bone) {
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        if (strcmp(amble_role_name(role), bones[bone].role) == 0 && info->roles[role] >= 0) {
            return info->roles[role];
        }
    }
    fail_msg("the rig has no %s", bones[bone].role);
    return 0;
}

static amble_transform in_model(const amble_rig_info *info, const amble_transform *pose, int bone) {
    amble_transform whole = {.rotation = {0, 0, 0, 1}};
    for (int32_t joint = bone < 0 ? -1 : joint_of(info, bone); joint >= 0;
         joint = info->skeleton.parents[joint]) {
        whole.translation =
            vec3_add(pose[joint].translation, quat_rotate(pose[joint].rotation, whole.translation));
        whole.rotation = quat_mul(pose[joint].rotation, whole.rotation);
    }
    return whole;
}

static amble_transform in_parent(const amble_rig_info *info, const amble_transform *pose, int bone) {
    amble_transform own = in_model(info, pose, bone), parent = in_model(info, pose, bones[bone].parent);
    amble_quat back = quat_inverse(parent.rotation);
    return (amble_transform){.translation = quat_rotate(back, vec3_sub(own.translation, parent.translation)),
                             .rotation = quat_mul(back, own.rotation)};
}

static void set_channels(double *channels, amble_vec3 place, amble_quat turn) {
    amble_vec3 x = quat_rotate(turn, (amble_vec3){1, 0, 0}), y = quat_rotate(turn, (amble_vec3){0, 1, 0});
    amble_vec3 z = quat_rotate(turn, (amble_vec3){0, 0, 1});
    double level = hypot((double)x.x, (double)x.y);
    bool locked = level < 1e-4;
    channels[0] = 100 * (double)place.x;
    channels[1] = 100 * (double)place.y;
    channels[2] = 100 * (double)place.z;
    channels[3] =
        degrees_a_radian * (locked ? atan2((double)-z.y, (double)y.y) : atan2((double)y.z, (double)z.z));
    channels[4] = degrees_a_radian * atan2((double)-x.z, level);
    channels[5] = locked ? 0 : degrees_a_radian * atan2((double)x.y, (double)x.x);
}

/* Returns how many frames it has. */
static int sample(const amble_rig_info *info, const amble_clip *clip, float speed, frame *frames) {
    int count = (int)(clip->seconds * HZ + 0.5f) + 1;
    amble_transform *pose = malloc((size_t)info->skeleton.joint_count * sizeof *pose);
    assert_true(pose && count <= MOST_FRAMES);
    for (int i = 0; i < count; i++) {
        amble_clip_sample(clip, &info->skeleton, clip->seconds * (float)i / (float)(count - 1), pose);
        for (int bone = 0; bone < BONES; bone++) {
            amble_transform now = in_parent(info, pose, bone),
                            rest = in_parent(info, info->skeleton.rest, bone);
            now.translation.z += bone == 0 ? speed * (float)i / HZ : 0;
            set_channels(frames[i].channels[bone], now.translation,
                         quat_mul(quat_inverse(rest.rotation), now.rotation));
        }
    }
    free(pose);
    return count;
}

static void write_joint(FILE *file, const amble_rig_info *info, int bone, const frame *first) {
    double rest[CHANNELS], own[CHANNELS] = {0};
    amble_transform local = in_parent(info, info->skeleton.rest, bone);
    set_channels(rest, local.translation, local.rotation);
    memcpy(own, first ? first->channels[bone] : rest, first ? sizeof own : sizeof own / 2);
    fprintf(file,
            "Model: %d, \"Model::mixamorig:%s\", \"LimbNode\" {\n Version: 232\n Properties70: {\n"
            "  P: \"PreRotation\", \"Vector3D\", \"Vector\", \"\",%f,%f,%f\n"
            "  P: \"RotationActive\", \"bool\", \"\", \"\",1\n"
            "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A+\",%f,%f,%f\n"
            "  P: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A+\",%f,%f,%f\n }\n}\n",
            FIRST_ID + IDS_A_BONE * bone, bones[bone].name, rest[3], rest[4], rest[5], own[0], own[1], own[2],
            own[3], own[4], own[5]);
}

/* Only the hips have keys for their place. */
static int first_channel(int bone) {
    return bone == 0 ? 0 : 3;
}

/* After a bone's own id come those of its two curve nodes, and then of its curves. */
static void write_curves(FILE *file, int bone, const frame *frames, int count) {
    int id = FIRST_ID + IDS_A_BONE * bone;
    for (int channel = first_channel(bone); channel < CHANNELS; channel++) {
        if (channel % 3 == 0) {
            fprintf(file, "AnimationCurveNode: %d, \"AnimCurveNode::%s\", \"\" {\n}\n", id + 1 + channel / 3,
                    channel ? "R" : "T");
        }
        fprintf(file, "AnimationCurve: %d, \"AnimCurve::\", \"\" {\n KeyTime: *%d {\n  a: ", id + 3 + channel,
                count);
        for (int i = 0; i < count; i++) {
            fprintf(file, "%s%lld", i ? "," : "", i * ticks_a_frame);
        }
        fprintf(file, "\n }\n KeyValueFloat: *%d {\n  a: ", count);
        for (int i = 0; i < count; i++) {
            fprintf(file, "%s%f", i ? "," : "", frames[i].channels[bone][channel]);
        }
        fputs("\n }\n}\n", file);
    }
}

static void write_links(FILE *file, int bone) {
    int id = FIRST_ID + IDS_A_BONE * bone;
    fprintf(file, "C: \"OO\",%d,%d\n", id, bone ? FIRST_ID + IDS_A_BONE * bones[bone].parent : 0);
    for (int channel = first_channel(bone); channel < CHANNELS; channel++) {
        int node = id + 1 + channel / 3;
        if (channel % 3 == 0) {
            fprintf(file, "C: \"OO\",%d,4\nC: \"OP\",%d,%d, \"Lcl %s\"\n", node, node, id,
                    channel ? "Rotation" : "Translation");
        }
        fprintf(file, "C: \"OP\",%d,%d, \"d|%c\"\n", id + 3 + channel, node, "XYZ"[channel % 3]);
    }
}

static const amble_clip *clip_called(const amble_model *model, const char *name) {
    int32_t clip = 0;
    for (; strcmp(model->clips[clip].name, name) != 0; clip++) {
        assert_true(clip + 1 < model->clip_count);
    }
    return &model->clips[clip];
}

const char *write_mixamo(const char *name, const amble_model *model, const amble_rig *rig, const char *clip,
                         mixamo_form form) {
    static frame frames[MOST_FRAMES];
    amble_rig_info info;
    amble_rig_get_info(rig, &info, sizeof info);
    int count = sample(&info, clip_called(model, clip), form.speed, frames);
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs("; FBX 7.7.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7700\n}\n"
          "GlobalSettings: {\n Properties70: {\n  P: \"UpAxis\", \"int\", \"Integer\", \"\",1\n"
          "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n  P: \"TimeMode\", \"enum\", \"\", "
          "\"\",6\n }\n}\n"
          "Objects: {\nAnimationStack: 1, \"AnimStack::Take 001\", \"\" {\n}\n"
          "AnimationLayer: 2, \"AnimLayer::BaseLayer\", \"\" {\n}\n"
          "AnimationStack: 3, \"AnimStack::mixamo.com\", \"\" {\n}\n"
          "AnimationLayer: 4, \"AnimLayer::Layer0\", \"\" {\n}\n",
          file);
    for (int bone = 0; bone < BONES; bone++) {
        write_joint(file, &info, bone, form.posed ? frames : NULL);
        write_curves(file, bone, frames, count);
    }
    fputs("}\nConnections: {\nC: \"OO\",2,1\nC: \"OO\",4,3\n", file);
    for (int bone = 0; bone < BONES; bone++) {
        write_links(file, bone);
    }
    fputs("}\n", file);
    assert_int_equal(fclose(file), 0);
    return path;
}
