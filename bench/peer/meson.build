protobuf_dep = dependency('protobuf', required: get_option('protobuf'), include_type: 'system')
peer_sources = files('absent.cpp')
peer_deps = []

if protobuf_dep.found()
  # The compiler has to match the library, so the one beside it comes first.
  protobuf_prefix = protobuf_dep.get_variable(pkgconfig: 'prefix')
  protoc = find_program(protobuf_prefix / 'bin/protoc', 'protoc')
  generated = custom_target(
    'tensorflow_proto',
    input: 'tensorflow.proto',
    output: ['tensorflow.pb.cc', 'tensorflow.pb.h'],
    command: [protoc, '--proto_path=@CURRENT_SOURCE_DIR@', '--cpp_out=@OUTDIR@', '@INPUT@'],
  )
  messages = static_library(
    'peer-messages',
    generated,
    dependencies: protobuf_dep,
    cpp_args: ['-w', '-DNDEBUG'],
  )
  peer_sources = [files('protobuf.cpp'), generated[1]]
  peer_deps = declare_dependency(
    compile_args: ['-DNDEBUG', '-isystem', meson.current_build_dir()],
    link_with: messages,
    dependencies: protobuf_dep,
  )
endif

peer_dep = declare_dependency(
  include_directories: bench_includes,
  link_with: static_library(
    'peer',
    peer_sources,
    include_directories: bench_includes,
    dependencies: peer_deps,
  ),
)
