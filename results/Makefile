# What `make results` measures: one result file at a time, and only those that are missing.
$(if $(MACHINE),,$(error name a folder for this machine's results: make results MACHINE=zen-5))

TOOL := ../.venv/bin/sigcycles
OUT := runs/$(MACHINE)
COMPILERS ?= gcc clang
VARIANTS ?= avx2 avx512
CONTENDERS := $(VARIANTS:%=--variant %) $(COMPILERS:%=--cc %) $(PEERS)
WITH_XKCP := $(if $(XKCP),--xkcp $(XKCP))

RACES := sphincsplus slhdsa skcn swifft k2snmss xmss gemss gui dualmodems
TABLES := k2sn-3 sphincs-bounds $(addprefix mqsoft-,5 6 7 8 9 10 11 12 13 14 15 16 22) k2sn-1

.NOTPARALLEL:
.PHONY: all
all: $(patsubst %,$(OUT)/%.json,$(RACES) variants lengths $(addprefix table-,$(TABLES)))

sphincsplus := 'sphincs[fs]*' --budget 240
slhdsa := 'slhdsa*' openssl --budget 360
skcn := skcn --budget 20
swifft := swifft --budget 10
k2snmss := k2snmss --budget 90
xmss := xmss --budget 150
gemss := gemss --budget 360
gui := gui --budget 420
dualmodems := dualmodems --budget 200

# A contender that fails is recorded as such, and the other files are still made.
$(RACES:%=$(OUT)/%.json): $(OUT)/%.json:
	-$(TOOL) bench $($*) $(CONTENDERS) --rounds 12 --out $@

$(OUT)/variants.json:
	-$(TOOL) bench '*r3' 'slhdsa128f*' skcn k2snmss10 wotsp67 redgemss128v2 gui184 \
		innerdualmodems128 --rounds 8 --budget 300 --out $@

$(OUT)/lengths.json:
	-$(TOOL) bench 'slhdsa128f*' skcn sha256 sha512 shake256 --peers $(WITH_XKCP) --op open --op hash \
		$(addprefix --length ,59 1024 16384 262144) --rounds 8 --budget 30 --out $@

$(OUT)/table-%.json:
	-$(TOOL) table $* $(OUT) --measure $(WITH_XKCP) --out $@
