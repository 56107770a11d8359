/* The style that the user of `amble view` gives the first character. */
#ifndef CLI_VIEW_STYLE_H
#define CLI_VIEW_STYLE_H

#include "play.h"
#include "view_controls.h"

enum { STYLE_CAPTION_SIZE = 160 };

/* Start it zeroed. */
typedef struct stylist {
    bool styles; /* has taken the style over from the script */
    int32_t preset, factor;
    int32_t notches[AMBLE_FACTOR_COUNT]; /* of each factor, over the preset's */
} stylist;

/* Heeds the presses that change it. */
void stylist_choose(stylist *user, play *game, controls *input);

/* A line that begins with a newline, or nothing until the user has pressed one of its keys. */
void stylist_caption(const stylist *user, const play *game, char text[STYLE_CAPTION_SIZE]);

#endif
