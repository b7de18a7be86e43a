package workspace

import (
	"path"
	"strings"
)

var versionControlFolders = set(".git .hg .svn .bzr .jj .sl .pijul _darcs")

// dependencyFolders are left out only where no repository says what to ignore.
var dependencyFolders = set(`node_modules bower_components jspm_packages site-packages __pycache__
	__pypackages__ .venv .tox .nox .eggs .mypy_cache .pytest_cache .ruff_cache .gradle .next .nuxt
	.svelte-kit .turbo .parcel-cache .yarn .pnpm-store .terraform .dart_tool .stack-work .zig-cache`)

// environmentMarkers give away a virtualenv, a conda environment or a build
// cache, whatever its name.
var environmentMarkers = set("pyvenv.cfg conda-meta CACHEDIR.TAG")

var binaryExtensions = set(`.png .jpg .jpeg .gif .webp .avif .heic .bmp .ico .icns .tif .tiff .psd
	.mp3 .mp4 .m4a .mov .avi .mkv .webm .wav .flac .ogg .ttf .otf .woff .woff2 .eot
	.zip .gz .tgz .bz2 .xz .zst .7z .rar .tar .jar .war .whl .apk .dmg .iso .deb .rpm
	.exe .dll .so .dylib .o .a .syso .rlib .class .pyc .pyo .wasm .beam
	.pdf .docx .xlsx .pptx .sqlite .sqlite3 .parquet .npy .npz .onnx .safetensors .gguf`)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

func isVersionControl(name string) bool {
	return name != "" && (name[0] == '.' || name[0] == '_') && versionControlFolders[strings.ToLower(name)]
}

func isEnvironment(entries []entry) bool {
	for i := range entries {
		if environmentMarkers[entries[i].name] {
			return true
		}
	}
	return false
}

func hasBinaryExtension(name string) bool { return binaryExtensions[strings.ToLower(path.Ext(name))] }
