/* The starter set's clips for objects. Each is keyed for one height, and is fitted to the real one as it
 * plays. */
#include "starter/sheet.h"

/* The lead leg reaches over, and the other is drawn up behind it. */
static void hurdle(amb_sheet *sheet, const char *name, float high) {
    float rise = 0.62f * high - 0.02f;
    float flight = sqrtf(8 * (rise + 0.03f) / 9.81f);
    *sheet = (amb_sheet){
        name,
        {{-0.11f,
          {.pelvis.y = -0.115f,
           .hips.pitch = 0.14f,
           .chest.pitch = 0.2f,
           .head.pitch = 0.14f,
           .arms = {ARM(-0.05f, 0.12f, 1.25f), ARM(-0.35f, 0.12f, 1.1f)},
           .feet[AMB_RIGHT] = FOOT(0.05f, 0.2f, -0.14f, 1)}},
         {0,
          {.pelvis.y = -0.035f,
           .hips = {0.08f, 0.1f, -0.03f},
           .chest = {-0.16f, 0.17f, 0},
           .head.pitch = 0.14f,
           .arms = {ARM(0.7f, 0.12f, 1.4f), ARM(-0.75f, 0.2f, 1)},
           .feet[AMB_RIGHT] = FOOT(0.05f, 0.24f + 0.15f * high, 0.22f, 0.45f)}},
         {0.27f * flight,
          {.pelvis.y = 0.78f * rise,
           .hips = {0.14f, 0.1f, -0.03f},
           .chest = {-0.2f, 0.3f, 0},
           .head.pitch = 0.16f,
           .arms = {ARM(1.25f, 0.2f, 0.95f), ARM(-0.75f, 0.45f, 1)},
           .feet = {FOOT(-0.02f, 0.14f + 0.45f * high, -0.66f, 1.5f),
                    FOOT(0.04f, high + 0.07f, 0.52f, -0.05f)}}},
         {0.52f * flight,
          {.pelvis.y = rise,
           .hips = {0.08f, 0.14f, 0.05f},
           .chest = {-0.12f, 0.38f, 0},
           .head.pitch = 0.2f,
           .arms = {ARM(1.15f, 0.4f, 0.75f), ARM(-0.45f, 0.55f, 1)},
           .feet = {FOOT(0.03f, high + 0.1f, -0.48f, 1.65f), FOOT(0.04f, 0.95f * high, 0.58f, -0.15f)}}},
         {0.77f * flight,
          {.pelvis.y = 0.72f * rise,
           .hips = {0, 0.14f, 0.07f},
           .chest = {0, 0.3f, 0},
           .head.pitch = 0.16f,
           .arms = {ARM(0.45f, 0.5f, 0.8f), ARM(-0.1f, 0.4f, 1.1f)},
           .feet = {FOOT(0.06f, high + 0.07f, -0.27f, 1.3f), FOOT(0.05f, 0.42f * high, 0.44f, 0.05f)}}},
         {flight,
          {.pelvis.y = -0.03f,
           .hips = {-0.04f, 0.13f, 0.03f},
           .chest = {0.08f, 0.22f, 0},
           .head.pitch = 0.1f,
           .arms = {ARM(-0.25f, 0.35f, 0.9f), ARM(0.05f, 0.25f, 1.2f)},
           .feet[AMB_LEFT] = FOOT(0.02f, 0.2f + 0.3f * high, -0.1f, 0.9f)}},
         {flight + 0.12f,
          {.pelvis.y = -0.125f,
           .hips = {-0.07f, 0.14f, -0.03f},
           .chest = {0.14f, 0.23f, 0},
           .head.pitch = 0.11f,
           .arms = {ARM(-0.55f, 0.2f, 1), ARM(0.2f, 0.12f, 1.35f)},
           .feet[AMB_LEFT] = FOOT(-0.03f, 0.17f, 0.14f, 0.4f)}}},
        {CUE("takeoff", 0), CUE("land", flight), CUE("cancel", flight + 0.3f)},
        3.3f,
        flight,
        flight + 0.32f,
        0};
}

/* Overarm with the right hand, onto the left foot. */
static void overarm_throw(amb_sheet *sheet) {
#define STEPPED(heel) .feet = {FOOT(0, 0, 0.42f, 0), TURNED(0, 0, 0, (heel), -0.2f)}
    *sheet = (amb_sheet){
        "throw",
        {{.at = 0},
         {0.16f,
          {.pelvis = {-0.03f, -0.01f, -0.02f},
           .hips.yaw = -0.1f,
           .chest.yaw = -0.25f,
           .arms = {ARM(0.35f, 0.1f, 0.6f), ARM(0.2f, 0.3f, 1.1f)},
           .feet[AMB_LEFT].pitch = 0.1f}},
         {0.42f,
          {.pelvis = {-0.06f, -0.025f, 0.02f},
           .hips = {-0.5f, -0.03f, 0.05f},
           .chest = {-1, -0.12f, 0.1f},
           .head.yaw = -0.12f,
           .arms = {ARM(0.9f, 0.75f, 0.4f), {.swing = -0.3f, .out = 1.15f, .twist = -1.5f, .elbow = 1.35f}},
           .feet = {FOOT(0, 0.08f, 0.24f, 0), TURNED(0, 0, 0, 0, -0.2f)}}},
         {0.6f,
          {.pelvis = {-0.02f, -0.06f, 0.17f},
           .hips = {-0.25f, 0, 0},
           .chest = {-0.8f, -0.14f, 0.02f},
           .head.yaw = -0.05f,
           .arms = {ARM(0.7f, 0.8f, 0.8f), {.swing = 0, .out = 1.35f, .twist = -2.1f, .elbow = 1.45f}},
           STEPPED(0.1f)}},
         {0.73f,
          {.pelvis = {0.02f, -0.055f, 0.27f},
           .hips = {0.2f, 0.1f, -0.04f},
           .chest = {0.25f, 0.2f, -0.2f},
           .head = {0, 0.02f, -0.06f},
           .arms = {ARM(-0.2f, 0.3f, 1.4f), {.swing = 1.7f, .out = 0.75f, .twist = -0.9f, .elbow = 0.55f}},
           STEPPED(0.5f)}},
         {0.92f,
          {.pelvis = {0.04f, -0.07f, 0.31f},
           .hips = {0.35f, 0.25f, -0.02f},
           .chest = {0.65f, 0.5f, -0.1f},
           .head = {0.1f, 0.15f, 0},
           .arms = {ARM(-0.5f, 0.25f, 1.1f), {.swing = 0.85f, .out = -0.15f, .twist = 0.4f, .elbow = 0.25f}},
           STEPPED(0.75f)}},
         {1.25f,
          {.pelvis = {0.05f, -0.025f, 0.38f},
           .hips = {0.1f, 0.08f, 0.03f},
           .chest = {0.2f, 0.15f, 0},
           .arms = {ARM(-0.1f, 0.05f, 0.4f), ARM(0.25f, 0, 0.25f)},
           .feet = {FOOT(0, 0, 0.42f, 0), FOOT(0, 0.06f, 0.22f, 0.4f)}}},
         {1.5f, {.pelvis = {0.02f, -0.008f, 0.41f}, .feet = BOTH(.print.z = 0.42f)}},
         {1.8f, {.pelvis.z = 0.42f, .feet = BOTH(.print.z = 0.42f)}}},
        {CUE("release", 0.73f), CUE("cancel", 1.05f)},
        0,
        0,
        0,
        0};
#undef STEPPED
}

void amb_action_sheet(size_t index, amb_sheet *sheet) {
    static const struct {
        void (*key)(amb_sheet *sheet, const char *name, float high);
        const char *name;
        float high;
    } sized[] = {{hurdle, "hurdle low", 0.3f},           {hurdle, "hurdle", 0.55f},
                 {amb_vault_sheet, "vault low", 0.78f},  {amb_vault_sheet, "vault", 1},
                 {amb_vault_sheet, "vault high", 1.2f},  {amb_climb_sheet, "climb lowest", 0.72f},
                 {amb_climb_sheet, "climb low", 0.95f},  {amb_climb_sheet, "climb middling", 1.17f},
                 {amb_climb_sheet, "climb", 1.4f},       {amb_climb_sheet, "climb overhead", 1.75f},
                 {amb_climb_sheet, "climb high", 1.95f}, {amb_climb_sheet, "climb highest", 2.17f}};
    const size_t count = sizeof sized / sizeof *sized;
    if (index < count) {
        sized[index].key(sheet, sized[index].name, sized[index].high);
    } else {
        (index == count ? amb_tumble_sheet : overarm_throw)(sheet);
    }
}
