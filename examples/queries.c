/* The game answers rays and sphere sweeps from its own physics, and Amble's walker does the rest.
 * Usage: queries SET.amble */
#include <amble/amble.h>
#include <amble/import.h>
#include <stdio.h>

/* Stands in for your physics: a floor, a ramp from z = 2 and a wall at z = 6, each solid behind its plane. */
static const struct plane {
    amble_vec3 normal;
    float offset;
} planes[] = {{{0, 1, 0}, 0}, {{0, 0.96f, -0.28f}, -0.56f}, {{0, 0, -1}, -6}};

static float dot(amble_vec3 a, amble_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static bool sweep_sphere(void *user, amble_point centre, float radius, amble_vec3 travel, amble_hit *hit) {
    (void)user;
    amble_vec3 from = {(float)centre.x, (float)centre.y, (float)centre.z};
    bool met = false;
    for (const struct plane *plane = planes; plane < planes + sizeof planes / sizeof *planes; plane++) {
        float gap = dot(from, plane->normal) - plane->offset - radius;
        float approach = -dot(travel, plane->normal);
        amble_hit found = {.normal = plane->normal, .depth = gap < -0.001f ? -gap : 0};
        if (found.depth > 0 || (approach > 1e-6f && approach > gap)) {
            found.share = gap > 0 ? gap / approach : 0;
            *hit = !met || found.share < hit->share || found.depth > hit->depth ? found : *hit;
            met = true;
        }
    }
    return met;
}

static bool cast_ray(void *user, amble_point from, amble_vec3 travel, amble_hit *hit) {
    return sweep_sphere(user, from, 0, travel, hit);
}

int main(int count, char **arguments) {
    amble_physics physics;
    amble_physics_defaults(&physics, sizeof physics);
    physics.cast_ray = cast_ray;
    physics.sweep_sphere = sweep_sphere;
    amble_world_desc world_desc;
    amble_world_defaults(&world_desc, sizeof world_desc);
    world_desc.physics = &physics;

    amble_error error = {.message = "Give the path of a .amble set."};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = count == 2 ? amble_set_read(arguments[1], &error) : NULL;
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_world *world = desc.set && desc.rig ? amble_world_create(&world_desc, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;

    amble_move(world, hero, (amble_vec3){0, 0, 1.4f});
    for (int second = 1; hero && second <= 8; second++) {
        for (int frame = 0; frame < 60; frame++) {
            amble_step(world, 1.0f / 60);
        }
        amble_motion motion;
        amble_get_motion(world, hero, &motion, sizeof motion);
        printf("%d s: %s at z = %.2f m, y = %.2f m\n", second, amble_state_name(motion.state),
               motion.position.z, motion.position.y);
    }
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return hero ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
