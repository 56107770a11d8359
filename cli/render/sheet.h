/* The plan of a picture: which moments, from which cameras, in which cells. */
#ifndef CLI_RENDER_SHEET_H
#define CLI_RENDER_SHEET_H

#include "../picture.h"
#include "camera.h"

/* A named way to look at a character. Lengths are in heights of the character. */
typedef struct shot {
    const char *name;
    bool turns;       /* with the character; otherwise the yaw is the world's */
    float yaw, pitch; /* degrees */
    float aim;        /* the target, above the ground */
    float span;
    bool cuts; /* as in `camera` */
} shot;

enum { SHEET_MOST_SHOTS = 16, SHEET_GUTTER = 2 /* pixels between cells */ };

typedef struct sheet_plan {
    bool moves; /* the cells hold one moment, and are drawn again for each */
    double from, every, to;
    int frames;
    const shot *shots[SHEET_MOST_SHOTS];
    int shot_count;
    int subjects; /* characters that have cells of their own, or 0 for one scene with them all */
    int columns, rows;
    int cell_width, cell_height;
} sheet_plan;

/* Reads the options for a motion of some seconds, which may be infinity to check them alone. */
bool sheet_plan_read(sheet_plan *plan, const picture_options *options, double seconds, amble_error *error);

double sheet_frame_time(const sheet_plan *plan, int frame);

/* Cells are counted along each row from the top left. */
int sheet_cell(const sheet_plan *plan, int frame, int shot_index, int subject);

camera shot_camera(const shot *chosen, framing target, float facing);

#endif
