# `make run FILE=game.tzx` opens a file; with none it opens the demo.
VERSION      ?= $(shell git describe --tags --always --dirty 2>/dev/null)
LINT_VERSION := v2.15.0
LINT         := .tools/golangci-lint-$(LINT_VERSION)
DIFF_VERSION := v0.0.0-20261211212107-2c960c75c82f
APIDIFF      := .tools/apidiff-$(DIFF_VERSION)
RELEASED     := 2e9fd5d
BUILD        := -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
PLATFORMS    := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 linux-amd64-nowindow linux-arm64-nowindow
PAGE         := internal/ui/web/page
EXTENSION    := editors/vscode
FUZZTIME     ?= 10s
CORPUS       := $(or $(ZXGAC_CORPUS),../shared/corpus)

export CGO_ENABLED := 0

.PHONY: build run install test lint compat generate web web-check vsix bench zexall verify fuzz dist clean

build:
	go build $(BUILD) -o zxgac ./cmd/zxgac

run: build
	./zxgac $(if $(FILE),"$(FILE)")

install:
	go install $(BUILD) ./cmd/zxgac

test:
	go test -timeout 14m ./...

lint: $(LINT)
	$(LINT) run ./...
	go vet ./...
	go vet -tags nowindow ./cmd/...
	GOOS=js GOARCH=wasm go build ./adventure ./internal/load/... ./internal/session/...
	GOOS=js GOARCH=wasm go vet ./internal/ui/web/module

$(LINT):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .tools/golangci-lint $@

# Compares the public API with the released one. Needs the history back to that commit.
compat: $(APIDIFF)
	.ci/compat "$(CURDIR)/$(APIDIFF)" $(RELEASED)

$(APIDIFF):
	GOBIN=$(CURDIR)/.tools go install golang.org/x/exp/cmd/apidiff@$(DIFF_VERSION)
	mv .tools/apidiff $@

# Needs pasmo and inform6.
generate:
	go generate ./...

# Builds the web page's module, script and style, which are committed. Needs Node and xz.
web: $(PAGE)/node_modules
	.ci/web build

web-check: $(PAGE)/node_modules
	cd $(PAGE) && npm run --silent lint
	.ci/web check

# Checks the VS Code extension and packs it. Needs Node.
vsix: $(EXTENSION)/node_modules
	mkdir -p dist
	cd $(EXTENSION) && npm run --silent lint && npm run --silent test && npm run --silent build
	cd $(EXTENSION) && npm run --silent pack -- --out "$(CURDIR)/dist/zxgac.vsix"

%/node_modules: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund --loglevel=error
	touch $@

bench:
	go test -p 1 -timeout 60m -run '^$$' -bench . ./...

zexall:
	ZXGAC_LONG=1 go test -count 1 -v -run TestZexall ./z80

# Both Z80 engines against the Go interpreter: 100,000 turns of each corpus game, and 1,000 generated games.
verify: build
	set -e; for runtime in builtin $(CORPUS)/gac/necris-dome.sna; do \
		verify="./zxgac verify --rom $(CORPUS)/roms/48.rom --runtime $$runtime"; \
		for game in gac-side-b.tzx advinman.gac necris-dome.sna chantie.gac; do $$verify $(CORPUS)/gac/$$game --turns 100000; done; \
		$$verify $(CORPUS)/gac/necris-dome.sna --generated 1000 --turns 200; \
	done

fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$target"; go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) $$package; \
		done; \
	done

dist: $(addprefix dist-,$(PLATFORMS))
	cd dist && shasum -a 256 *.tar.gz *.zip > SHA256SUMS

# A platform is OS-ARCH, or OS-ARCH-TAG.
dist-%: part = $(word $(1),$(subst -, ,$*))
dist-%: name = zxgac-$(VERSION)-$*
dist-%:
	mkdir -p dist/$(name)
	GOOS=$(call part,1) GOARCH=$(call part,2) go build $(BUILD) -tags '$(call part,3)' -o dist/$(name)/ ./cmd/zxgac
	cp -R README.md LICENSE docs examples dist/$(name)
	mkdir dist/$(name)/editors && cp -R editors/neovim editors/helix dist/$(name)/editors
	find dist/$(name) -name '*.go' -delete
	cd dist && $(if $(filter windows-%,$*),zip -qr $(name).zip,tar -czf $(name).tar.gz) $(name) && rm -r $(name)

clean:
	rm -rf zxgac dist
