.PHONY: build demo test lint setup

# Leaves target/release/daucus.
build: setup
	cargo build --release --locked

demo: build
	target/release/daucus demo

test: setup
	scripts/setup-tests.sh
	cargo test --locked

lint: setup
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings

setup:
	@scripts/setup.sh
