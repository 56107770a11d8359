/* A foot's way over uneven ground: the foothold that it makes for, and the height that it is carried at to
 * get there. The hold works as if each foot were on level ground; this is the ground that it is given. */
#ifndef AMB_DRIVE_ROUTE_H
#define AMB_DRIVE_ROUTE_H

#include "base/spring.h"
#include "drive/ground.h"

/* Points are prints about the character's place, with the ground's height. */
typedef struct amb_route {
    amble_vec3 from;
    amble_vec3 to;          /* the same as `from` while the foot stands */
    float slope_x, slope_z; /* at `to` */
    float leaving_slope;    /* at `from`, along the way */
    float crest;            /* over edges, the height to clear, above `to`; otherwise an arch over the way */
    float rise_by, fall_from, fall_by; /* shares of the swing */
    float phase;                       /* of the swing, 0 to 1 */
    float seconds_left;                /* until it lands, or lifts */
    float ceiling;   /* above `to`, the highest that the pelvis's ground can be with the foot there */
    float replan;    /* seconds until the ground is read again */
    amb_spring lift; /* above the way's own height */
    uint8_t swinging;
    uint8_t stepped; /* there is an edge on the way */
    uint8_t shifted; /* the foothold is not where the clip would land */
    uint8_t wary;    /* swings for which the foot's ends still feel for edges: some were about */
} amb_route;

#define AMB_WARY_SWINGS 4
#define AMB_WARY_SECONDS 0.07f /* how far ahead a wary foot feels */

/* What the hold knows of a foot that is off the ground. */
typedef struct amb_swing {
    amble_vec3 print;    /* now */
    amble_vec3 velocity; /* of that, over the ground */
    amble_vec3 landing;  /* where it would come down, if the ground were level */
    float yaw;           /* as it lands */
    float floor; /* the lowest that its ground may be just now, by what is under its ends; or -INFINITY */
    float seconds_left;
    float seconds; /* of this step */
} amb_swing;

/* Whether amb_route_swing will read the ground, and so needs the landing. */
static inline bool amb_route_needs_landing(const amb_route *route, float seconds) {
    return !route->swinging || route->shifted || route->stepped || route->replan <= seconds;
}

/* Whether there is no ground to find, and nothing is left of any that there was. */
static inline bool amb_route_is_idle(const amb_route *route, const amb_plane *ground,
                                     const amble_physics *physics) {
    return !physics && !route->swinging && route->to.y == 0 && route->lift.value == 0 &&
           route->lift.velocity == 0 && ground->slope_x == 0 && ground->slope_z == 0;
}

/* Puts the route at rest on a foothold. */
void amb_route_stand(amb_route *route, amble_vec3 print, amb_plane plane);

/* Whether a standing foot that stepped toward `landing` would find room anywhere but where it is. */
bool amb_route_could_better(const amb_route *route, const amb_surveyor *surveyor, const amb_sole *sole,
                            amble_vec3 landing, float yaw);

/* Each advances the route, and turns the slope that the foot is carried over. */
void amb_route_swing(amb_route *route, const amb_surveyor *surveyor, const amb_sole *sole,
                     const amb_swing *swing, amb_plane *ground);
void amb_route_rest(amb_route *route, amble_vec3 print, float seconds, amb_plane *ground);

/* The height of that ground, once the foot has moved. */
float amb_route_height(const amb_route *route, amble_vec3 print);

/* The ground under a standing foot turns out to be at another height. */
void amb_route_mend(amb_route *route, amb_plane plane);

/* Metres that a stepped way ends by coming down, as a negative number; or else that it climbs. 0 if smooth.
 */
float amb_route_climb(const amb_route *route);

#endif
