/* OpenGL 3.3, loaded through SDL so that the program starts on a machine that has none. */
#ifndef CLI_RENDER_GL_H
#define CLI_RENDER_GL_H

#include "base/error.h"

#define GL_GLEXT_PROTOTYPES /* for their types alone */
#include <SDL_opengl.h>

/* clang-format off */
#define GL_FUNCTIONS(X)                                                                                     \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindFramebuffer) X(BindRenderbuffer) \
    X(BindTexture) X(BindVertexArray) X(BlendFunc) X(BlitFramebuffer) X(BufferData)                         \
    X(CheckFramebufferStatus) X(Clear) X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteShader)    \
    X(DepthFunc) X(DepthMask) X(Disable) X(DrawArrays) X(DrawBuffer) X(DrawElements) X(Enable)              \
    X(EnableVertexAttribArray) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(GenBuffers)             \
    X(GenFramebuffers) X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) X(GenerateMipmap)              \
    X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetUniformBlockIndex) X(GetUniformLocation)       \
    X(LinkProgram) X(PixelStorei) X(ReadBuffer) X(ReadPixels) X(RenderbufferStorageMultisample)             \
    X(ShaderSource) X(TexBuffer) X(TexImage2D) X(TexParameteri) X(Uniform1i) X(Uniform4fv)                  \
    X(UniformBlockBinding) X(UseProgram) X(VertexAttrib4f) X(VertexAttribPointer) X(Viewport)
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member */
#define GL_MEMBER(name) __typeof__(gl##name) *name;

/* gl.Clear is glClear, once a display is open. */
extern struct gl_functions { GL_FUNCTIONS(GL_MEMBER) } gl;

#endif
