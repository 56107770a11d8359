/* Small files of each format, with numbers whose results can be worked out by hand. */
#include "imports.h"

#include <string.h>

const char sample_bvh[] = "HIERARCHY\n"
                          "ROOT Hips\n"
                          "{\n"
                          "  OFFSET 5.0 5.0 5.0\n"
                          "  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
                          "  JOINT Knee\n"
                          "  {\n"
                          "    OFFSET 0.0 -40.5 0.0\n"
                          "    CHANNELS 3 Xrotation Zrotation Yrotation\n"
                          "    End Site\n"
                          "    {\n"
                          "      OFFSET 0.0 -30.0 0.0\n"
                          "    }\n"
                          "  }\n"
                          "}\n"
                          "MOTION\n"
                          "Frames: 4\n"
                          "Frame Time: 0.033333\n"
                          "0.0 90.5 0.0 0.0 0.0 0.0 0.0 0.0 0.0\n"
                          "1.0 90.5 0.0 90.0 90.0 0.0 0.0 0.0 0.0\n"
                          "2.0 90.5 0.0 0.0 0.0 0.0 90.0 90.0 0.0\n"
                          "3.0 90.5 0.0 0.0 0.0 0.0 90.0 0.0 0.0\n";

const char sample_asf[] =
    "# A leg\n"
    ":version 1.10\n"
    ":name leg\n"
    ":units\n  mass 1.0\n  length 0.5\n  angle deg\n"
    ":documentation\n  Its name and length are no keys here.\n"
    ":root\n  order TX TY TZ RX RY RZ\n  axis XYZ\n  position 0 0 0\n  orientation 0 0 0\n"
    ":bonedata\n"
    "  begin\n    id 1\n    name hip\n    direction 1 0 0\n    length 2\n"
    "    axis 0 0 0 XYZ\n  end\n"
    "  begin\n    id 2\n    name tibia\n    direction 0 -1 0\n    length 7\n"
    "    axis 0 90 0 XYZ\n    dof rx\n    limits (-10.0 170.0)\n  end\n"
    "  begin\n    id 3\n    name femur\n    direction 0 -1 0\n    length 8.5\n"
    "    axis 0 0 0 XYZ\n    dof rx rz\n    limits (-160.0 20.0)\n           (-70.0 70.0)\n  end\n"
    ":hierarchy\n  begin\n    root hip\n    hip femur\n    femur tibia\n  end\n";

const char sample_amc[] = "#!OML:ASF C:\\Day 1\\subject.ASF\n"
                          ":FULLY-SPECIFIED\n"
                          ":DEGREES\n"
                          "1\nroot 0 16 0 0 0 0\nfemur 0 0\ntibia 90\n"
                          "2\nroot 1 16 0 0 0 0\nfemur 90 90\ntibia 0\n"
                          "3\nroot 2 16 0 0 90 0\nfemur 0 0\ntibia 0\n";

static const char fbx_body[] =
    "Model: 1, \"Model::Hip\", \"LimbNode\" {\n Version: 232\n Properties70: {\n"
    "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,100,0\nHIP_PROPERTIES }\n}\n"
    "Model: 2, \"Model::Knee\", \"LimbNode\" {\n Version: 232\n Properties70: {\n"
    "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,-50,0\n }\n}\n"
    "Model: 3, \"Model::Foot\", \"LimbNode\" {\n Version: 232\n Properties70: {\n"
    "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,-50,0\n }\n}\n"
    "Model: 4, \"Model::Skin\", \"Mesh\" {\n Version: 232\n}\n"
    "Geometry: 5, \"Geometry::\", \"Mesh\" {\n Vertices: *9 {\n  a: 0,0,0,10,0,0,0,50,0\n }\n"
    " PolygonVertexIndex: *3 {\n  a: 0,1,-3\n }\n}\n"
    "Deformer: 6, \"Deformer::\", \"Skin\" {\n Version: 101\n}\n"
    "Deformer: 7, \"SubDeformer::\", \"Cluster\" {\n Indexes: *3 {\n  a: 0,1,2\n }\n Weights: *3 {\n  a: "
    "1,1,1\n }\n"
    " Transform: *16 {\n  a: 1,0,0,0,0,1,0,0,0,0,1,0,0,-50,0,1\n }\n"
    " TransformLink: *16 {\n  a: 1,0,0,0,0,1,0,0,0,0,1,0,0,50,0,1\n }\n}\n";

static const char fbx_take[] = "AnimationStack: ID0, \"AnimStack::TAKE\", \"\" {\n}\n"
                               "AnimationLayer: ID1, \"AnimLayer::Base\", \"\" {\n}\n"
                               "AnimationCurveNode: ID2, \"AnimCurveNode::R\", \"\" {\n}\n"
                               "AnimationCurve: ID3, \"AnimCurve::\", \"\" {\nKEYS}\n";

static const char fbx_take_links[] =
    "C: \"OO\",ID1,ID0\nC: \"OO\",ID2,ID1\nC: \"OP\",ID2,1, \"Lcl Rotation\"\n"
    "C: \"OP\",ID3,ID2, \"d|X\"\n";

static const char *fbx_keys(const char *degrees) {
    const long long ticks_a_frame = 46186158000LL / 30;
    const char *times = "0";
    long long count = 1;
    for (const char *comma = strchr(degrees, ','); comma; comma = strchr(comma + 1, ',')) {
        times = format_text("%s,%lld", times, count++ * ticks_a_frame);
    }
    return format_text(" KeyTime: *%lld {\n  a: %s\n }\n KeyValueFloat: *%lld {\n  a: %s\n }\n", count, times,
                       count, degrees);
}

const char *sample_fbx(const char *hip_properties, const char *degrees, const char *const *takes,
                       size_t take_count) {
    const char *objects = replaced(fbx_body, "HIP_PROPERTIES", hip_properties);
    const char *links = "C: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",3,2\nC: \"OO\",4,0\nC: \"OO\",5,4\n"
                        "C: \"OO\",6,5\nC: \"OO\",7,6\nC: \"OO\",2,7\n";
    for (size_t i = 0; i < take_count; i++) {
        const char *id = format_text("%zu", i + 1);
        const char *take =
            replaced(replaced(replaced(fbx_take, "ID", id), "TAKE", takes[i]), "KEYS", fbx_keys(degrees));
        objects = format_text("%s%s", objects, take);
        links = format_text("%s%s", links, replaced(fbx_take_links, "ID", id));
    }
    return format_text("; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
                       "GlobalSettings: {\n Properties70: {\n  P: \"UpAxis\", \"int\", \"Integer\", \"\",1\n"
                       "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n"
                       "  P: \"TimeMode\", \"enum\", \"\", \"\",6\n }\n}\n"
                       "Objects: {\n%s}\nConnections: {\n%s}\n",
                       objects, links);
}

const char *write_sample_gltf(const char *name) {
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 2, 0};
    const float uvs[] = {0, 0, 1, 0, 0, 1};
    const uint8_t bones[] = {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0};
    const uint8_t weights[] = {255, 0, 0, 0, 100, 100, 0, 0, 255, 0, 0, 0};
    const float binds[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1};
    const float times[] = {0, 1};
    const float turns[] = {0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f};
    const uint16_t indices[] = {0, 1, 2};
    gltf_builder gltf = {0};
    gltf_floats(&gltf, "VEC3", 3, positions, sizeof positions);
    gltf_floats(&gltf, "VEC2", 3, uvs, sizeof uvs);
    gltf_array(&gltf, bones, sizeof bones, "'componentType':5121,'type':'VEC4','count':3");
    gltf_array(&gltf, weights, sizeof weights,
               "'componentType':5121,'normalized':true,'type':'VEC4','count':3");
    gltf_floats(&gltf, "MAT4", 2, binds, sizeof binds);
    gltf_floats(&gltf, "SCALAR", 2, times, sizeof times);
    gltf_floats(&gltf, "VEC4", 2, turns, sizeof turns);
    gltf_array(&gltf, indices, sizeof indices, "'componentType':5123,'type':'SCALAR','count':3");
    return gltf_write(
        &gltf, name,
        "'nodes':[{'name':'hip','children':[1]},{'name':'knee','translation':[0,1,0]},\n"
        "  {'name':'skin','mesh':0,'skin':0,'translation':[9,9,9]}],\n"
        "'scenes':[{'nodes':[0,2]}],'skins':[{'joints':[0,1],'inverseBindMatrices':4}],\n"
        "'meshes':[{'primitives':[{'indices':7,'material':0,\n"
        "  'attributes':{'POSITION':0,'TEXCOORD_0':1,'JOINTS_0':2,'WEIGHTS_0':3}}]}],\n"
        "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0.25,1],'baseColorTexture':{'index':"
        "0}}}],\n"
        "'textures':[{'source':0}],'images':[{'uri':'data:image/png;base64,iVBORw0KGgoAAAANSUhEUg=='}],\n"
        "'animations':[{'name':'kick','samplers':[{'input':5,'output':6}],\n"
        "  'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]}]");
}

const char *write_changed_gltf(const char *old, const char *with) {
    const char *json = replaced(read_whole_file(write_sample_gltf("files/leg"), NULL), "\"", "'");
    return write_scratch_text("files/changed.gltf", replaced(replaced(json, old, with), "'", "\""));
}
