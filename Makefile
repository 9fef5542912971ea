# make        builds docoracle and docoracle-models into target/release/
# make demo   checks the example project, with the models on
# make test   runs every test
# make test-quick     runs the unit tests and the fast integration tests, for use between edits
# make test-harness   runs only the unit tests of the Java harness
# make test-gradle    runs the tests that need `gradle` on PATH
# make test-adapter   runs the tests of models/adapter.py, which need torch and transformers
# make install-plugins   installs the Maven and Gradle plugins, and docoracle, into the local Maven repository
# make rasa   installs Rasa 3.6 into target/rasa, so that `make test` tries `mutate` with it
# make dist   packs both programs and libtorch into target/dist/
# make static links docoracle alone, with no need of any library, into target/static/
# make check-platforms   type-checks docoracle for Windows and macOS
# make lint   checks the Rust, the Java and the Python
#
# CUDA=1 builds the worker for a GPU; PYTORCH=python3 builds it against that interpreter's PyTorch.
# The choice is remembered until CUDA=0. docs/models.md has the details.

.PHONY: all docoracle worker libtorch dist static check-platforms install-plugins demo rasa test test-quick test-harness test-adapter test-browser test-gradle test-rasa lint lint-rust lint-java lint-python clean
# Cargo uses every core already.
.NOTPARALLEL:

export CUDA PYTORCH

WORKER := target/release/docoracle-models
JAVAC := "$${JAVA_HOME:+$$JAVA_HOME/bin/}javac"
MAVEN := mvn --quiet --batch-mode --file harness/pom.xml
PLUGINS_MAVEN := mvn --quiet --batch-mode --file plugins/pom.xml
PLATFORMS := x86_64-pc-windows-msvc aarch64-apple-darwin
VENV := target/venv
# The files of tests/ that take seconds.
QUICK_TESTS := layers grammar sentences compile doctor exists mutate_calm
RASA_PYTHON = $(or $(DOCORACLE_RASA_PYTHON),$(if $(wildcard target/rasa/installed),$(CURDIR)/target/rasa/bin/python))
PYTHON_FILES = $(shell find . \( -name target -o -name '.?*' \) -prune -o -name '*.py' -print)

# The recipes name files in target/, wherever Cargo has been told to build by default.
CARGO := CARGO_TARGET_DIR=target cargo
WORKER_CARGO := LIBTORCH="$$(cut -d' ' -f2- target/libtorch)" CARGO_TARGET_DIR=models/target cargo
# One profile for building, testing and linting, so that the C++ bindings are compiled once.
WORKER_FLAGS := --manifest-path models/Cargo.toml --release --locked

all: docoracle worker

docoracle:
	@scripts/require rust c++ asm
	$(CARGO) build --release --locked

libtorch:
	@scripts/require rust c++ python
	@python3 scripts/libtorch.py target/libtorch

worker: libtorch
	$(WORKER_CARGO) build $(WORKER_FLAGS)
	@mkdir -p target/release
	@cmp -s models/$(WORKER) $(WORKER) || cp -f models/$(WORKER) $(WORKER)

dist: all
	@scripts/dist "$$(cut -d' ' -f2- target/libtorch)"

# Only the last step differs from a usual build, so no dependency is compiled again.
static:
	@scripts/require rust c++ asm
	$(CARGO) rustc --release --locked --bin docoracle -- -C target-feature=+crt-static
	mkdir -p target/static
	cp -f target/release/docoracle target/static/

# It needs `rustup target add` for each. Nothing is linked, so their C and C++ are not compiled.
check-platforms:
	TARGET_CC=true TARGET_CXX=true TARGET_AR="$(CURDIR)/scripts/no-archiver" $(CARGO) check --locked $(PLATFORMS:%=--target %)

install-plugins: docoracle
	@scripts/require jdk maven
	$(PLUGINS_MAVEN) install -DskipTests

# The example has faults, so here success is exit status 1: findings.
demo:
	@scripts/require rust c++ python jdk asm
	@$(MAKE) --no-print-directory all
	@echo target/release/docoracle check corpus/example --models on
	@target/release/docoracle check corpus/example --models on; status=$$?; test $$status = 1 || \
		{ echo "The demo should find faults and exit with 1, not $$status." >&2; exit 1; }

test: export DOCORACLE_WORKER := $(CURDIR)/$(WORKER)
test:
	@scripts/require rust c++ python jdk maven
	@$(MAKE) --no-print-directory test-harness worker
	$(WORKER_CARGO) test $(WORKER_FLAGS)
	$(CARGO) test --locked -- --ignored real_models
	$(CARGO) test --locked
	@$(MAKE) --no-print-directory test-browser test-rasa

test-quick:
	@scripts/require rust c++ python jdk asm
	$(CARGO) test --locked --lib $(QUICK_TESTS:%=--test %)

test-harness:
	@scripts/require jdk maven
	$(MAVEN) test

# DOCORACLE_ADAPTER_PYTHON names an interpreter other than python3.
test-adapter: libtorch
	$(WORKER_CARGO) test $(WORKER_FLAGS) --test protocol -- --ignored adapter

test-browser:
	$(if $(shell command -v chromium),$(CARGO) test --locked --test html -- --ignored, \
		@echo 'Skipped the test in a browser: `chromium` is not on PATH.')

test-gradle:
	$(CARGO) test --locked --test plugins --test projects --test factories -- --ignored gradle

rasa:
	@scripts/require python
	scripts/install-rasa target/rasa

test-rasa:
	$(if $(RASA_PYTHON),DOCORACLE_RASA_PYTHON="$(RASA_PYTHON)" $(CARGO) test --locked --test mutate_runners -- --ignored real_rasa, \
		@echo 'Skipped the test with real Rasa: run `make rasa` first or set DOCORACLE_RASA_PYTHON.')

lint: lint-rust lint-java lint-python

lint-rust: libtorch
	@scripts/require rustfmt clippy
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo fmt --check --manifest-path models/Cargo.toml --all
	$(CARGO) clippy --locked --all-targets -- -D warnings
	$(WORKER_CARGO) clippy $(WORKER_FLAGS) --all-targets -- -D warnings

lint-java:
	@scripts/require jdk maven
	rm -rf target/lint-java harness/target plugins/*/target
	$(MAVEN) test-compile
	$(PLUGINS_MAVEN) test-compile
	for folder in tests/fixtures/clinic tests/fixtures/effects tests/fixtures/inputs tests/fixtures/laws \
			tests/fixtures/proposals corpus/example corpus/sentences corpus/unseen \
			src/javadoc/project/builds; do \
		$(JAVAC) -Xlint:all -Werror --release 17 -encoding UTF-8 -d target/lint-java/$$folder \
			$$(find $$folder -name '*.java') || exit; \
	done
	$(MAVEN) dependency:copy-dependencies -DincludeArtifactIds=asm -DoutputDirectory=$(CURDIR)/target/lint-java/asm
	$(JAVAC) -Xlint:all -Werror --release 17 -cp 'target/lint-java/asm/*' -d target/lint-java/benches benches/branches/*.java

lint-python: $(VENV)/installed
	$(VENV)/bin/ruff check --cache-dir target/ruff $(PYTHON_FILES)
	$(VENV)/bin/ruff format --check --cache-dir target/ruff $(PYTHON_FILES)
	$(VENV)/bin/mypy --strict --cache-dir target/mypy $(filter-out ./tests/%,$(PYTHON_FILES))

# Debian's Python cannot put pip into a new environment without a further package.
$(VENV)/installed: scripts/lint-requirements.txt
	@scripts/require python
	python3 -m venv --clear --without-pip $(VENV)
	python3 -m pip --python $(VENV)/bin/python install --quiet --requirement $< || \
		{ echo "This needs the network and pip 22.3: python3 -m pip install --upgrade pip" >&2; exit 1; }
	touch $@

clean:
	rm -rf target harness/target models/target plugins/*/target
