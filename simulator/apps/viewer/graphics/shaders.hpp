// The GLSL programs, without their version line. Ogre binds vertex inputs by name.
#pragma once

#include <string_view>

namespace simrob::host::viewer::glsl {

// It comes before every program.
inline constexpr std::string_view common = R"(
const vec3 sky_light = vec3(0.40, 0.45, 0.55);
const vec3 ground_light = vec3(0.27, 0.25, 0.22);

vec3 ambient_light(vec3 normal) {
    float tint = 1.0 - 0.16 * normal.x + 0.06 * normal.y;  // so that walls in the shade differ from each other
    return tint * mix(ground_light, sky_light, 0.5 + 0.5 * normal.z);
}

// Bright areas keep their detail.
vec3 to_screen(vec3 colour) {
    return sqrt(colour / (1.0 + 0.6 * max(max(colour.r, max(colour.g, colour.b)) - 0.7, 0.0)));
}
)";

// The floor alone is pushed away along the line of sight, which changes its depth but not its picture: any other
// surface at z = 0 is then drawn over it.
inline constexpr std::string_view surface_vertex = R"(
uniform mat4 world, world_for_normals, view_projection;
uniform vec3 eye;
in vec4 vertex;
in vec3 normal;
in vec2 uv0;
out vec3 from_eye, smooth_normal;
out vec2 uv;

void main() {
    from_eye = (world * vertex).xyz - eye;
    smooth_normal = mat3(world_for_normals) * normal;
    smooth_normal /= max(length(smooth_normal), 1e-20);
    uv = uv0;
    gl_Position = view_projection * vec4(eye + from_eye * (FLOOR == 1 ? 1.003 : 1.0), 1.0);
}
)";

// Light adds up in linear units. Colours are squared on the way in and rooted on the way out, a cheap sRGB.
inline constexpr std::string_view surface_fragment = R"(
uniform vec3 eye;
uniform vec4 diffuse;         // and opacity
uniform vec4 specular;        // and Phong exponent
uniform vec4 sun[2];          // the way to it; its colour
uniform vec4 haze;            // its colour, and the reciprocal of the distance at which it hides half
uniform vec4 shadow_rows[4];  // three that take a point to the shadow map; a texel in metres, in the map and in depth
uniform sampler2D image;
in vec3 from_eye, smooth_normal;
in vec2 uv;
out vec4 pixel;

// Both sides of a triangle are lit, and a normal that cannot be right gives way to the triangle's own.
vec3 facing_normal() {
#if FLOOR
    return vec3(0.0, 0.0, 1.0);
#else
    vec3 face = normalize(cross(dFdx(from_eye), dFdy(from_eye)));
    face = faceforward(face, from_eye, face);
    float agreement = dot(smooth_normal, face);
    return abs(agreement) > 0.2 ? normalize(smooth_normal) * sign(agreement) : face;
#endif
}

#if SHADOWS
uniform sampler2DShadow shadow_map;

float sunlit_share(vec3 position, vec3 normal) {
    vec3 texel = shadow_rows[3].xyz;
    vec4 lifted = vec4(position + normal * texel.x * (FINE == 1 ? 2.0 : 1.3), 1.0);  // or it would shade itself
    vec3 at = vec3(dot(shadow_rows[0], lifted), dot(shadow_rows[1], lifted), dot(shadow_rows[2], lifted) - texel.z);
#if FINE
    float share = 0.0;
    for (int x = -1; x <= 1; ++x) {
        for (int y = -1; y <= 1; ++y) share += texture(shadow_map, at + vec3(x, y, 0.0) * texel.y) / 9.0;
    }
#else
    float share = texture(shadow_map, at);
#endif
    vec3 off_centre = abs(at - 0.5);
    return mix(share, 1.0, clamp(max(max(off_centre.x, off_centre.y), off_centre.z) * 16.0 - 7.0, 0.0, 1.0));
}
#endif

#if LAMPS > 0
uniform vec4 lamp_places[LAMPS];  // and 1 / reach^2
uniform vec4 lamp_aims[LAMPS];    // and the cosine of half the cone
uniform vec4 lamp_colours[LAMPS];

vec3 lamp_light(vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < LAMPS; ++i) {
        vec3 way = lamp_places[i].xyz - position;
        float squared_distance = dot(way, way) + 1e-9;
        way *= inversesqrt(squared_distance);
        float in_cone = clamp((-dot(way, lamp_aims[i].xyz) - lamp_aims[i].w) * 12.0, 0.0, 1.0);
        float share = in_cone * max(dot(normal, way), 0.0) / (1.0 + squared_distance * lamp_places[i].w);
        sum += lamp_colours[i].rgb * share;
    }
    return 0.7 * sum / (0.7 + max(sum.r, max(sum.g, sum.b)));  // however many there are, they cannot dazzle
}
#endif

// How much of this pixel a grid's lines cover. They fade out before they are close enough to shimmer.
float grid(vec2 cells) {
    vec2 cells_a_pixel = fwidth(cells);
    vec2 pixels_away = abs(fract(cells + 0.5) - 0.5) / cells_a_pixel;
    vec2 cover = max(1.2 - pixels_away, 0.0) * max(1.0 - 7.0 * cells_a_pixel, 0.0);
    return max(cover.x, cover.y);
}

void main() {
    vec3 position = eye + from_eye;
    vec3 normal = facing_normal();
    vec3 paint = diffuse.rgb;
#if TEXTURED
    paint *= texture(image, uv).rgb;
#endif
#if FLOOR
    paint *= 1.0 - 0.13 * grid(position.xy);
#endif

    float sun_angle = max(dot(normal, sun[0].xyz), 0.0);
    vec3 sunlight = sun[1].rgb;
#if SHADOWS
    sunlight *= sunlit_share(position, normal);
#endif
    vec3 light = ambient_light(normal) + sunlight * sun_angle;
#if LAMPS > 0
    light += lamp_light(position, normal);
#endif
    vec3 colour = paint * paint * light;

#if SHINY
    vec3 sight = normalize(from_eye);
    vec3 mirrored = reflect(sight, normal);
    float glint = pow(max(dot(mirrored, sun[0].xyz), 1e-4), specular.w) * min(4.0 * sun_angle, 1.0);
    float grazing = 1.0 + dot(sight, normal);
    vec3 surroundings = sky_light * clamp(0.4 + 3.0 * mirrored.z, 0.1, 1.0);
    colour += specular.rgb * (sunlight * glint + surroundings * (0.05 + 0.6 * grazing * grazing * grazing));
#endif

    float clearness = exp2(-dot(from_eye, from_eye) * haze.w * haze.w);
    pixel = vec4(mix(haze.rgb, to_screen(colour), clearness), diffuse.a);
}
)";

// The same light without shadows, lamps or highlights, worked out at the corners: a CPU has time for little more than
// a texture's lookup in each pixel.
inline constexpr std::string_view quick_vertex = R"(
uniform mat4 world, world_for_normals, view_projection;
uniform vec3 eye;
uniform vec4 diffuse, sun[2];
in vec4 vertex;
in vec3 normal;
in vec2 uv0;
out vec3 lit;
out vec2 uv;

void main() {
    vec3 from_eye = (world * vertex).xyz - eye;
    vec3 facing = normalize(mat3(world_for_normals) * normal + vec3(0.0, 0.0, 1e-12));
    if (dot(facing, normalize(from_eye)) > 0.2) facing = -facing;  // seen from behind, and not just at an outline
    vec3 light = ambient_light(facing) + sun[1].rgb * max(dot(facing, sun[0].xyz), 0.0);
    lit = to_screen(diffuse.rgb * diffuse.rgb * light);
    uv = uv0;
    gl_Position = view_projection * vec4(eye + from_eye, 1.0);
}
)";

inline constexpr std::string_view quick_fragment = R"(
uniform vec4 diffuse, haze;
uniform sampler2D image;
in vec3 lit;
in vec2 uv;
out vec4 pixel;

void main() {
    vec3 colour = lit;
#if TEXTURED
    colour *= texture(image, uv).rgb;
#endif
    float depth = haze.w / gl_FragCoord.w;
    pixel = vec4(mix(colour, haze.rgb, min(0.5 * depth * depth, 1.0)), diffuse.a);
}
)";

inline constexpr std::string_view depth_vertex = R"(
uniform mat4 world_view_projection;
in vec4 vertex;

void main() { gl_Position = world_view_projection * vertex; }
)";

inline constexpr std::string_view depth_fragment = "void main() {}";

// For the sky, the sketch and the panels.
inline constexpr std::string_view unlit_vertex = R"(
uniform mat4 world_view_projection;
in vec4 vertex, colour;
in vec2 uv0;
out vec4 ink;
out vec2 uv;

void main() {
    ink = colour;
#if TEXTURED
    uv = uv0;
#endif
    gl_Position = world_view_projection * vertex;
}
)";

inline constexpr std::string_view unlit_fragment = R"(
uniform sampler2D image;
in vec4 ink;
in vec2 uv;
out vec4 pixel;

void main() {
    pixel = ink;
#if TEXTURED
    pixel *= texture(image, uv);
#endif
}
)";

}  // namespace simrob::host::viewer::glsl
