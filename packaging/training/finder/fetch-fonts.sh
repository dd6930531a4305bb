#!/bin/sh
# Unpack the openly licensed fonts that the finder learns from into a folder, without installing them.
set -eu
mkdir -p "$1"
cd "$1"

for name in urw-base35 liberation dejavu-core noto-core gnutypewriter ocr-a ocr-b blankenburg \
    wqy-microhei arphic-uming arphic-gkai00mp hosny-amiri ebgaramond oldstandard league-spartan \
    quicksand kiloji dkg-handwriting breip kristi ecolier-court joscelyn dancingscript rufscript \
    smc-chilanka navilu tlwg-purisa-ttf font-awesome symbola \
    humor-sans seto klee comic-neue; do
    apt-get download "fonts-$name"
done
for package in *.deb; do
    dpkg -x "$package" deb
done

for name in aref-ruqaa playpen-sans-arabic liu-jian-mao-cao long-cang zhi-mang-xing \
    nanum-pen-script gaegu kalam atma galada marck-script bad-script caveat mansalva \
    homemade-apple la-belle-aurore mrs-saint-delafield herr-von-muellerhoff cedarville-cursive \
    meddon mr-de-haviland playpen-sans-hebrew special-elite courier-prime oswald \
    annie-use-your-telescope architects-daughter covered-by-your-grace gloria-hallelujah \
    gochi-hand indie-flower neucha patrick-hand reenie-beanie rock-salt schoolbell \
    shadows-into-light swanky-and-moo-moo the-girl-next-door monsieur-la-doulaise whisper \
    roboto-condensed barlow lato carlito varela-round im-fell-english pinyon-script; do
    mkdir -p "npm/$name"
    tar xzf "$(npm pack -s "@fontsource/$name")" -C "npm/$name" --strip 1 \
        --wildcards '*400-normal.woff2' package/LICENSE
done
