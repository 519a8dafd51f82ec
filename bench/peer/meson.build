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

# upb is looked for only beside libprotobuf, because protoc's plugins have to match both.
upb_library = dependency('upb', required: false, include_type: 'system')
upb_sources = files('upb_absent.cpp')
upb_deps = []

if get_option('bench') and protobuf_dep.found() and upb_library.found()
  add_languages('c', native: false)
  upb_plugins = []
  foreach plugin : ['upb', 'upb_minitable']
    upb_plugins += [
      '--plugin=' + protobuf_prefix / 'bin/protoc-gen-' + plugin,
      '--' + plugin + '_out=@OUTDIR@',
    ]
  endforeach
  upb_generated = custom_target(
    'tensorflow_upb',
    input: 'tensorflow.proto',
    output: ['tensorflow.upb_minitable.c', 'tensorflow.upb_minitable.h', 'tensorflow.upb.h'],
    command: [protoc, '--proto_path=@CURRENT_SOURCE_DIR@', upb_plugins, '@INPUT@'],
  )
  upb_sources = [files('upb.cpp'), upb_generated]
  upb_deps = [upb_library, protobuf_dep]
endif

upb_dep = declare_dependency(
  link_with: static_library(
    'peer-upb',
    upb_sources,
    include_directories: bench_includes,
    c_args: ['-w', '-DNDEBUG'],
    cpp_args: ['-w', '-DNDEBUG'],
    dependencies: upb_deps,
    build_by_default: false,
  ),
)
