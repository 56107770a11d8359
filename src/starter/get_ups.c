/* The get-ups. Each is a few passages, one after another, and all come to kneel on the right knee at z = 0
 * with the left foot ahead, and rise from there to face +z. */
#include "starter/repertoire.h"
#include "starter/sprawl.h"

#include <string.h>

/* A passage's keys for the trunk, the left and right arms, and the left and right legs. */
typedef struct track {
    const void *keys;
    size_t bytes;
} track;

/* The tables are laid out by hand, a key to a line. */
/* clang-format off */
#define TRACK(type, ...) {(const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})}
#define TRUNK(...) TRACK(amb_trunk_key, __VA_ARGS__)
#define ARM(...) TRACK(amb_arm_key, __VA_ARGS__)
#define LEG(...) TRACK(amb_leg_key, __VA_ARGS__)

/* What an arm does, after its time, wrist and elbow. */
#define PALM(way, share) .heading = (way), .flat = (share)
#define PRESSES(way) PALM(way, 1), .bears = 1
#define PROPS(way) PALM(way, 1), .propped = 1
#define ON_THIGH(share) .flat = (share), .on_thigh = (share)
#define HANGS(share, forward, elbow) .hangs = (share), .swing = (forward), .bend = (elbow)

/* What a leg does, after its time, foot and knee. */
#define LIMP(share) .kneels = (share)
#define SHOD(toes_down, leftward) .stands = 1, .pitch = (toes_down), .yaw = (leftward)
#define ON_TOES(x) {(x), 0, -0.563f}, {(x), 0.055f, 0}, .kneels = 1, SHOD(1.45f, 0)
#define AHEAD(knee_x) {0.17f, 0, 0.33f}, {(knee_x), 0.55f, 0.9f}, SHOD(0, 0.13f)

/* The hands come under the shoulders, and press it up and back onto all fours. */
static const track press_up[AMB_SPRAWL_TRACKS] = {
    TRUNK({0,     {0, 0.105f, 0.425f},     {1.55f, 0, 0.06f}, {1.53f, 0.04f, 0.05f}, {1.68f, 0, 1.1f}},
          {0.4f,  {0, 0.105f, 0.425f},     {1.52f, 0, 0},     {1.36f, 0, -0.05f},    {1.35f, 0, 0.35f}},
          {0.8f,  {0, 0.2f, 0.4f},         {1.28f, 0, -0.04f}, {1.06f, 0, 0.04f},    {1.25f, 0, 0}},
          {1.15f, {-0.01f, 0.41f, 0.24f},  {1.42f, 0, 0},     {1.33f, 0, 0.03f},     {1.5f, 0, 0}}),
    ARM({0,     {0.36f, 0.04f, 0.43f},  {0.6f, 0.1f, 0.7f},   PALM(0, 0)},
        {0.2f,  {0.37f, 0.09f, 0.58f},  {0.5f, 0.4f, 0.6f},   PALM(0.3f, 0.35f)},
        {0.42f, {0.28f, 0.03f, 0.65f},  {0.42f, 0.4f, 0.45f}, PRESSES(0.15f)},
        {1.28f, {0.28f, 0.03f, 0.65f},  {0.45f, 0.35f, 0.3f}, PRESSES(0.15f)}),
    ARM({0,     {-0.44f, 0.04f, 0.92f}, {-0.45f, 0.06f, 0.68f}, PALM(0.2f, 0.8f)},
        {0.17f, {-0.37f, 0.07f, 0.8f},  {-0.5f, 0.22f, 0.55f},  PALM(0, 0.8f)},
        {0.34f, {-0.27f, 0.03f, 0.61f}, {-0.42f, 0.4f, 0.45f},  PRESSES(-0.15f)},
        {1.54f, {-0.27f, 0.03f, 0.61f}, {-0.45f, 0.35f, 0.3f},  PRESSES(-0.15f)}),
    LEG({0,     {0.17f, 0.08f, -0.39f}, {0.24f, 0.05f, 0.02f}, LIMP(0)},
        {0.5f,  {0.13f, 0.1f, -0.41f},  {0.13f, 0.055f, 0},    LIMP(1)},
        {0.9f,  {0.12f, 0.15f, -0.41f}, {0.13f, 0.055f, 0},    LIMP(1)},
        {1.2f,  {0.12f, 0.13f, -0.41f}, {0.13f, 0.055f, 0},    LIMP(1)}),
    LEG({0,     {-0.1f, 0.11f, -0.4f} , {-0.14f, 0.055f, 0},   LIMP(0)},
        {0.3f,  {-0.11f, 0.1f, -0.41f}, {-0.11f, 0.055f, 0},   LIMP(1)},
        {0.6f,  {-0.11f, 0.13f, -0.48f}, {-0.11f, 0.055f, 0},  LIMP(1), .stands = 0.5f, .pitch = 1.45f},
        {0.85f, ON_TOES(-0.11f)})};

/* The head comes up, the left arm and knee swing over, and it rolls onto its right side. */
static const track roll_over[AMB_SPRAWL_TRACKS] = {
    TRUNK({0,     {-0.66f, 0.11f, -0.12f}, {1.56f, 0, 3.1f},      {1.55f, -0.03f, 3.1f}, {1.6f, 0, 2.75f}},
          {0.35f, {-0.63f, 0.125f, -0.12f}, {1.5f, 0, 2.75f},     {1.25f, -0.12f, 2.55f}, {0.95f, -0.2f, 2.2f}}),
    ARM({0,     {-0.98f, 0.04f, -0.12f}, {-1.2f, 0.05f, 0.15f}, PALM(0, 0)},
        {0.3f,  {-0.72f, 0.42f, 0.05f},  {-1.1f, 0.35f, 0},     PALM(0, 0)},
        {0.6f,  {-0.28f, 0.42f, 0.15f},  {-0.55f, 0.6f, -0.2f}, PALM(1, 0.2f)}),
    ARM({0,     {-0.28f, 0.06f, -0.14f}, {-0.4f, 0, 0.08f},      PALM(2.4f, 0)},
        {0.22f, {-0.2f, 0.19f, -0.04f},  {-0.37f, 0.03f, 0.1f},  PALM(2, 0)},
        {0.45f, {-0.13f, 0.13f, 0.28f},  {-0.39f, 0.04f, 0.22f}, PALM(1.3f, 0.4f)}),
    LEG({0,     {-0.82f, 0.06f, -0.94f}, {-0.92f, 0.25f, -0.5f}, LIMP(0)},
        {0.35f, {-0.7f, 0.14f, -0.72f},  {-0.55f, 0.45f, -0.35f}, LIMP(0)}),
    LEG({0,     {-0.5f, 0.06f, -0.93f},  {-0.33f, 0.2f, -0.5f},  LIMP(0)},
        {0.35f, {-0.46f, 0.06f, -0.8f},  {-0.2f, 0.16f, -0.35f}, LIMP(0)})};

static const track on_side[AMB_SPRAWL_TRACKS] = {
    TRUNK({0,     {-0.53f, 0.155f, -0.12f}, {1.48f, -0.03f, 1.45f}, {1.42f, -0.18f, 1.3f}, {1.95f, -0.3f, 1.25f}},
          {0.25f, {-0.53f, 0.155f, -0.12f}, {1.42f, -0.05f, 1.45f}, {1.22f, -0.2f, 1.25f}, {1.35f, -0.3f, 1.1f}}),
    ARM({0,     {-0.14f, 0.04f, 0.18f}, {-0.3f, 0.3f, -0.1f},  PALM(0.8f, 0.5f)},
        {0.3f,  {-0.08f, 0.13f, 0.26f}, {-0.15f, 0.45f, -0.1f}, PALM(0.7f, 0.6f)}),
    ARM({0,     {-0.02f, 0.04f, 0.6f},  {-0.15f, 0.03f, 0.35f}, PALM(0.6f, 0)},
        {0.25f, {-0.1f, 0.06f, 0.5f},   {-0.27f, 0.02f, 0.28f}, PALM(0.7f, 0.5f)}),
    LEG({0,     {-0.42f, 0.15f, -0.76f}, {-0.16f, 0.16f, -0.36f}, LIMP(0)}),
    LEG({0,     {-0.55f, 0.055f, -0.86f}, {-0.27f, 0.06f, -0.47f}, LIMP(0)})};

/* From the right elbow it pushes up to sit on that hip, and swings its hips over the right knee. */
static const track sit_up_sideways[AMB_SPRAWL_TRACKS] = {
    TRUNK({0,     {-0.53f, 0.155f, -0.12f}, {1.18f, -0.1f, 1.65f}, {0.75f, -0.25f, 1.45f}, {0.65f, -0.3f, 1.1f}},
          {0.38f, {-0.51f, 0.16f, -0.12f},  {0.8f, -0.25f, 1.35f}, {0.42f, -0.35f, 1.05f}, {0.55f, -0.3f, 0.6f}},
          {0.72f, {-0.32f, 0.36f, -0.08f},  {1.1f, -0.3f, 0.75f},  {1.1f, -0.3f, 0.4f},   {1.1f, -0.15f, 0.15f}}),
    ARM({0.3f,  {-0.03f, 0.32f, 0.3f},  {0.1f, 0.55f, -0.1f}, PALM(0.5f, 0.4f)},
        {0.6f,  {0.05f, 0.2f, 0.42f},   {0.2f, 0.5f, 0},      PALM(0.4f, 0.7f)},
        {0.84f, {0.12f, 0.03f, 0.48f},  {0.3f, 0.35f, 0.1f},  PRESSES(0.3f)},
        {0.97f, {0.12f, 0.03f, 0.48f},  {0.35f, 0.35f, 0.2f}, PRESSES(0.3f)}),
    ARM({-0.05f, {-0.25f, 0.03f, 0.48f}, {-0.41f, 0.045f, 0.29f}, PROPS(0.45f)},
        {0.05f, {-0.25f, 0.03f, 0.48f}, {-0.41f, 0.045f, 0.29f}, PROPS(0.45f)},
        {0.35f, {-0.25f, 0.03f, 0.48f}, {-0.55f, 0.2f, 0.25f},   PRESSES(0.45f)},
        {1.14f, {-0.25f, 0.03f, 0.48f}, {-0.5f, 0.3f, 0.2f},     PRESSES(0.45f)}),
    LEG({0,     {-0.3f, 0.16f, -0.58f},  {-0.12f, 0.22f, -0.18f}, LIMP(0)},
        {0.4f,  {-0.1f, 0.14f, -0.5f},   {-0.06f, 0.18f, -0.08f}, LIMP(0)},
        {0.75f, {0.08f, 0.15f, -0.42f},  {0.08f, 0.14f, 0},       LIMP(0)}),
    LEG({0,     {-0.33f, 0.055f, -0.53f}, {-0.12f, 0.06f, -0.15f}, LIMP(0)},
        {0.35f, {-0.22f, 0.055f, -0.4f},  {-0.11f, 0.055f, 0},     LIMP(1)},
        {0.65f, {-0.18f, 0.07f, -0.41f},  {-0.11f, 0.055f, 0},     LIMP(1)},
        {0.92f, {-0.13f, 0.13f, -0.48f},  {-0.11f, 0.055f, 0},     LIMP(1), .stands = 0.5f, .pitch = 1.45f},
        {1.15f, ON_TOES(-0.11f)})};

/* Over the right hand and knee, the left foot comes through. */
static const track step_through[AMB_SPRAWL_TRACKS] = {
    TRUNK({0,     {-0.07f, 0.49f, 0.06f}, {1.35f, -0.03f, 0.2f}, {1.3f, 0.05f, 0.15f}, {1.3f, 0, 0.05f}},
          {0.3f,  {-0.06f, 0.5f, 0.01f},  {0.9f, 0.1f, 0.15f},   {1.22f, 0.05f, 0.25f}, {1, 0, 0.1f}}),
    ARM({0.22f, {0.34f, 0.27f, 0.53f}, {0.65f, 0.55f, 0.2f}, PALM(0, 0.4f)},
        {0.42f, {0.33f, 0.63f, 0.46f}, {0.7f, 0.8f, 0.15f},  PALM(-0.3f, 0.6f)}),
    ARM({0.45f, {-0.25f, 0.2f, 0.5f},  {-0.45f, 0.45f, 0.1f}, PALM(0, 0.3f), HANGS(0.3f, 0.9f, 0.3f)}),
    LEG({0.08f, {0.17f, 0.05f, -0.3f} , {0.24f, 0.25f, 0.35f}, SHOD(1.3f, 0.1f)},
        {0.3f,  {0.19f, 0.05f, 0.15f},  {0.3f, 0.5f, 0.6f},    SHOD(0.35f, 0.15f)},
        {0.5f,  AHEAD(0.27f)}),
    LEG({0.45f, ON_TOES(-0.11f)})};

/* It sits up onto the right hand, lifts its hips between that and the left foot, and draws the right leg back
 * under them. */
static const track sweep_under[AMB_SPRAWL_TRACKS] = {
    TRUNK({0,     {-0.04f, 0.11f, -0.08f},  {-1.56f, 0, 0},       {-1.55f, 0.03f, 0},     {-1.6f, 0, -0.3f}},
          {0.22f, {-0.05f, 0.115f, -0.08f}, {-1.3f, 0.05f, -0.15f}, {-0.85f, 0.2f, -0.35f}, {-0.4f, 0.1f, -0.3f}},
          {0.48f, {-0.08f, 0.135f, -0.07f}, {-0.55f, 0.35f, -0.25f}, {0.1f, 0.45f, -0.35f}, {0.35f, 0.2f, -0.3f}},
          {0.78f, {-0.12f, 0.38f, -0.06f},  {0.15f, 0.8f, -0.3f},   {0.7f, 1, -0.1f},      {0.7f, 0.45f, -0.1f}},
          {1,     {-0.07f, 0.49f, 0},       {0.6f, 0.35f, -0.1f},  {0.9f, 0.45f, 0},      {0.7f, 0.15f, 0}}),
    ARM({0,     {0.3f, 0.04f, -0.08f}, {0.5f, 0.05f, -0.35f}, PALM(0, 0)},
        {0.25f, {0.2f, 0.42f, 0.03f},  {0.5f, 0.2f, -0.3f},   PALM(0, 0)},
        {0.5f,  {0.14f, 0.6f, 0.32f},  {0.5f, 0.45f, 0},      PALM(0, 0)},
        {0.8f,  {0.17f, 0.65f, 0.38f}, {0.5f, 0.7f, 0},       ON_THIGH(0.3f)}),
    ARM({0,     {-0.43f, 0.04f, -0.1f},  {-0.5f, 0.04f, -0.4f},  PALM(-0.5f, 0.3f)},
        {0.2f,  {-0.5f, 0.05f, -0.1f},   {-0.45f, 0.06f, -0.45f}, PALM(-0.7f, 0.8f)},
        {0.36f, {-0.56f, 0.03f, -0.02f}, {-0.55f, 0.25f, -0.5f}, PALM(-1, 1)},
        {0.78f, {-0.56f, 0.03f, -0.02f}, {-0.6f, 0.3f, -0.4f},   PALM(-1, 1)},
        {1.05f, {-0.45f, 0.3f, 0.15f},   {-0.5f, 0.5f, -0.2f},   PALM(-0.6f, 0.2f), HANGS(0.5f, 0.7f, 0.4f)}),
    LEG({0,     {0.14f, 0.06f, 0.74f}, {0.22f, 0.3f, 0.3f},  LIMP(0)},
        {0.22f, {0.16f, 0.09f, 0.55f}, {0.2f, 0.55f, 0.25f}, SHOD(-0.1f, 0.13f)},
        {0.42f, AHEAD(0.2f)}),
    LEG({0,     {-0.2f, 0.06f, 0.74f},  {-0.36f, 0.22f, 0.3f},  LIMP(0)},
        {0.25f, {-0.16f, 0.1f, 0.62f},  {-0.42f, 0.25f, 0.25f}, LIMP(0)},
        {0.5f,  {-0.06f, 0.07f, 0.25f}, {-0.48f, 0.14f, 0.22f}, LIMP(0)},
        {0.75f, {-0.02f, 0.12f, -0.14f}, {-0.3f, 0.1f, 0.2f},   LIMP(0), .stands = 0.2f, .pitch = 1.45f},
        {0.94f, {-0.1f, 0.05f, -0.47f},  {-0.16f, 0.08f, 0.06f}, SHOD(1.45f, 0)},
        {1.1f,  ON_TOES(-0.11f)})};

/* It leans over the left foot with a hand on that thigh, drives up, and brings the right foot beside it. */
static const track rise[AMB_SPRAWL_TRACKS] = {
    TRUNK({0,     {-0.02f, 0.49f, 0.04f},   {0.45f, 0.06f, 0},      {0.72f, -0.02f, 0.05f},  {0.5f, 0, 0}},
          {0.3f,  {0.03f, 0.56f, 0.15f},    {0.68f, 0.03f, -0.05f}, {0.93f, -0.08f, 0.05f},  {0.55f, 0, 0}},
          {0.6f,  {0.08f, 0.73f, 0.25f},    {0.62f, 0.03f, -0.08f}, {0.76f, -0.07f, 0.04f},  {0.38f, 0, 0}},
          {0.92f, {0.095f, 0.885f, 0.32f},  {0.2f, 0.04f, -0.04f},  {0.26f, -0.03f, 0.02f},  {0.16f, 0, 0}},
          {1.25f, {0.06f, 0.922f, 0.365f},  {0.05f, 0.01f, 0},      {0.04f, 0, 0},           {0.05f, 0, 0}},
          {1.6f,  {0.0485f, 0.9275f, 0.364f}, {0.03f, 0, 0},        {0.015f, 0, 0},          {0.04f, 0, 0}}),
    ARM({0,     {0.2f, 0.6f, 0.4f}, {0.65f, 0.8f, 0.1f}, ON_THIGH(1)},
        {0.5f,  {0.3f, 0.65f, 0.5f}, {0.6f, 0.9f, 0.1f},  ON_THIGH(1)},
        {0.75f, {0.36f, 0.72f, 0.56f}, {0.6f, 1, 0.1f}, ON_THIGH(0.35f), HANGS(0.2f, 0.4f, 0.5f)},
        {1,     {0.33f, 0.8f, 0.5f}, {0.45f, 1, 0.1f},    HANGS(1, 0.12f, 0.35f)},
        {1.3f,  {0.3f, 0.8f, 0.5f}, {0.45f, 1, 0.1f},    HANGS(1, -0.04f, 0.03f)},
        {1.6f,  {0.3f, 0.8f, 0.5f}, {0.45f, 1, 0.1f},    HANGS(1, 0, 0)}),
    ARM({0.08f, {-0.24f, 0.4f, 0.45f}, {-0.4f, 0.6f, 0.1f}, HANGS(1, 0.65f, 0.4f)},
        {0.5f,  {-0.24f, 0.4f, 0.45f}, {-0.4f, 0.6f, 0.1f}, HANGS(1, 0.6f, 0.6f)},
        {1,     {-0.24f, 0.4f, 0.45f}, {-0.4f, 0.6f, 0.1f}, HANGS(1, 0.08f, 0.2f)},
        {1.35f, {-0.24f, 0.4f, 0.45f}, {-0.4f, 0.6f, 0.1f}, HANGS(1, -0.04f, 0)},
        {1.6f,  {-0.24f, 0.4f, 0.45f}, {-0.4f, 0.6f, 0.1f}, HANGS(1, 0, 0)}),
    LEG({0.3f,  AHEAD(0.23f)},
        {1.6f,  AHEAD(0.19f)}),
    LEG({0.05f, ON_TOES(-0.11f)},
        {0.25f, {-0.11f, 0, -0.563f},   {-0.11f, 0.08f, 0.05f}, SHOD(1.3f, 0)},
        {0.46f, {-0.11f, 0, -0.563f},   {-0.11f, 0.2f, 0.2f},   SHOD(1.3f, 0)},
        {0.78f, {-0.09f, 0.07f, -0.15f}, {-0.09f, 0.45f, 0.7f}, SHOD(0.8f, -0.06f)},
        {1,     {-0.075f, 0.035f, 0.22f}, {-0.09f, 0.5f, 0.9f},  SHOD(0.15f, -0.12f)},
        {1.2f,  {-0.073f, 0, 0.33f},    {-0.09f, 0.55f, 0.9f},  SHOD(0, -0.13f)},
        {1.6f,  {-0.073f, 0, 0.33f},    {-0.09f, 0.55f, 0.9f},  SHOD(0, -0.13f)})};

enum { MOST_PASSAGES = 4 };

/* Each passage begins at a time, and takes this share of its own. */
static const struct {
    const char *name;
    struct { const track *tracks; float at, share; } passages[MOST_PASSAGES];
} get_ups[AMB_GET_UPS] = {
    {"get up front",       {{press_up, 0, 1},     {step_through, 1.42f, 1}, {rise, 2.05f, 1}}},
    {"get up back",        {{roll_over, 0, 1},    {sit_up_sideways, 0.75f, 1}, {step_through, 1.75f, 1}, {rise, 2.38f, 1}}},
    {"get up side",        {{on_side, 0, 1},      {sit_up_sideways, 0.6f, 1},  {step_through, 1.6f, 1},  {rise, 2.23f, 1}}},
    {"get up front quick", {{press_up, 0, 0.6f},  {step_through, 0.86f, 0.7f}, {rise, 1.28f, 0.72f}}},
    {"get up back quick",  {{sweep_under, 0, 1},  {rise, 1.2f, 0.72f}}},
    {"get up side quick",  {{on_side, 0, 0.55f},  {sit_up_sideways, 0.35f, 0.58f}, {step_through, 0.92f, 0.68f}, {rise, 1.32f, 0.7f}}}};
/* clang-format on */

/* Where each track's key goes in an amb_sprawl. */
static const struct {
    size_t offset, bytes;
} places[AMB_SPRAWL_TRACKS] = {{offsetof(amb_sprawl, trunk), sizeof(amb_trunk_key)},
                               {offsetof(amb_sprawl, arms[AMB_LEFT]), sizeof(amb_arm_key)},
                               {offsetof(amb_sprawl, arms[AMB_RIGHT]), sizeof(amb_arm_key)},
                               {offsetof(amb_sprawl, legs[AMB_LEFT]), sizeof(amb_leg_key)},
                               {offsetof(amb_sprawl, legs[AMB_RIGHT]), sizeof(amb_leg_key)}};

void amb_get_up_make(size_t index, amb_keyed_get_up *get_up) {
    *get_up = (amb_keyed_get_up){.name = get_ups[index].name};
    for (size_t part = 0; part < AMB_SPRAWL_TRACKS; part++) {
        size_t width = places[part].bytes / sizeof(float);
        float *next = get_up->keys[part];
        for (size_t i = 0; i < MOST_PASSAGES && get_ups[index].passages[i].tracks; i++) {
            const track *keys = &get_ups[index].passages[i].tracks[part];
            memcpy(next, keys->keys, keys->bytes);
            for (size_t key = 0; key < keys->bytes / places[part].bytes; key++, next += width) {
                *next = get_ups[index].passages[i].at + *next * get_ups[index].passages[i].share;
                get_up->seconds = amb_max(get_up->seconds, *next);
                get_up->key_counts[part]++;
            }
        }
    }
}

amb_sprawl amb_get_up_at(const amb_keyed_get_up *get_up, float seconds) {
    amb_sprawl sprawl;
    for (size_t part = 0; part < AMB_SPRAWL_TRACKS; part++) {
        float between[sizeof sprawl / sizeof(float)];
        amb_keys_sample(get_up->keys[part], get_up->key_counts[part], places[part].bytes / sizeof(float),
                        seconds, between);
        memcpy((char *)&sprawl + places[part].offset, between, places[part].bytes);
    }
    return sprawl;
}
