# What `make results` measures: one result file at a time, and only those that are missing.
$(if $(MACHINE),,$(error name a folder for this machine's results: make results MACHINE=zen-5))

TOOL := ../.venv/bin/sigcycles
OUT := runs/$(MACHINE)
COMPILERS ?= gcc clang
VARIANTS ?= avx2 shani avx512
CONTENDERS := $(VARIANTS:%=--variant %) $(COMPILERS:%=--cc %) $(PEERS)
WITH_XKCP := $(if $(XKCP),--xkcp $(XKCP))

RACES := mldsa slhdsa xmss lms sphincsplus skcn swifft k2snmss gemss gui dualmodems
TABLES := k2sn-3 sphincs-bounds $(addprefix mqsoft-,5 6 7 8 9 10 11 12 13 14 15 16 22 appendix) k2sn-1
RUNS ?= $(RACES) variants $(if $(OTHERS),others) lengths $(addprefix table-,$(TABLES))

.NOTPARALLEL:
.PHONY: all
all: $(RUNS:%=$(OUT)/%.json)

mldsa := mldsa
slhdsa := SLH-DSA --budget 150
xmss := xmsssha210256 --budget 45
lms := lmssha256m32h10w4 lmssha256m32h10w8 --budget 60
sphincsplus := 'sphincs[fs]*'
skcn := skcn
swifft := swifft
k2snmss := k2snmss
gemss := gemss
gui := gui
dualmodems := dualmodems

# A contender that fails is recorded as such, and the other files are still made.
$(RACES:%=$(OUT)/%.json): $(OUT)/%.json:
	-$(TOOL) bench $($*) $(CONTENDERS) --rounds 12 --out $@

$(OUT)/variants.json:
	-$(TOOL) bench --out $@

# OTHERS holds the options that name schemes which we do not implement.
$(OUT)/others.json:
	-$(TOOL) bench $(OTHERS) --rounds 12 --out $@

$(OUT)/lengths.json:
	-$(TOOL) bench 'slhdsa128f*' mldsa44 sha256 sha512 shake256 --peers $(WITH_XKCP) --op open --op hash \
		$(addprefix --length ,59 1024 16384 262144) --rounds 8 --out $@

$(OUT)/table-%.json:
	-$(TOOL) table $* $(OUT) --measure $(WITH_XKCP) --out $@
