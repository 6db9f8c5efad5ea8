"""The English names of places and time zones that the time zone database does not list."""

import re

# Words around a place's name, as in "I'm in Berlin" or "Pacific Standard Time".
PLACE_FILLER = re.compile(
    r"^(?:(?:i ?a?m|i live|we are) )?(?:(?:in|on|near|from) )?(?:the )?"
    r"|(?: (?:standard|daylight|summer))? (?:time ?zone|time|zone)$"
)

# A name under several zones is ambiguous. A name here overrides the database's meaning of it.
PLACES_BY_ZONE = frozendict(
    {
        "America/New_York": (
            "eastern, et, est, edt, east coast, nyc, ny, dc, washington, washington dc, boston, "
            "miami, atlanta, philadelphia, pittsburgh, baltimore, charlotte, orlando, cleveland, "
            "portland, cambridge, connecticut, delaware, florida, georgia, indiana, kentucky, "
            "maine, maryland, massachusetts, michigan, new hampshire, new jersey, north carolina, "
            "ohio, pennsylvania, rhode island, south carolina, tennessee, vermont, virginia, "
            "west virginia, new york city"
        ),
        "America/Chicago": (
            "central, ct, cst, cdt, houston, dallas, austin, san antonio, minneapolis, st louis, "
            "new orleans, nashville, kansas city, milwaukee, birmingham, alabama, arkansas, "
            "florida, illinois, indiana, iowa, kansas, kentucky, louisiana, minnesota, "
            "mississippi, missouri, nebraska, north dakota, oklahoma, south dakota, tennessee, "
            "texas, wisconsin"
        ),
        "America/Denver": (
            "mountain, mt, mst, mdt, salt lake city, albuquerque, el paso, colorado, idaho, "
            "montana, new mexico, south dakota, utah, wyoming"
        ),
        "America/Phoenix": "mountain, mst, arizona, tucson",
        "America/Los_Angeles": (
            "pacific, pt, pst, pdt, west coast, la, sf, san francisco, seattle, san diego, "
            "san jose, sacramento, las vegas, portland, california, idaho, nevada, oregon, "
            "washington, washington state"
        ),
        "America/Anchorage": "alaska, akst, akdt",
        "Pacific/Honolulu": "hawaii, hst",
        "America/Toronto": "ottawa, montreal, quebec, ontario",
        "America/Vancouver": "british columbia, victoria",
        "America/Edmonton": "calgary, alberta",
        "America/Halifax": "atlantic, nova scotia",
        "America/St_Johns": "newfoundland",
        "America/Costa_Rica": "san jose",
        "America/Puerto_Rico": "atlantic, san juan",
        "America/Mexico_City": "guadalajara",
        "America/Bogota": "medellin",
        "America/Guayaquil": "quito",
        "America/Sao_Paulo": "rio, rio de janeiro, brasilia, belo horizonte, brt",
        "America/Argentina/Buenos_Aires": "cordoba, san juan",
        "Europe/London": (
            "uk, united kingdom, great britain, england, scotland, wales, northern ireland, "
            "british, bst, manchester, edinburgh, glasgow, oxford, cambridge, birmingham, leeds, "
            "liverpool, bristol, cardiff"
        ),
        "Europe/Dublin": "ist",
        "Europe/Lisbon": "porto",
        "Europe/Berlin": (
            "cet, cest, central european, munich, munchen, hamburg, frankfurt, cologne, koln, "
            "stuttgart"
        ),
        "Europe/Paris": "lyon, marseille, toulouse",
        "Europe/Amsterdam": "holland, rotterdam, hague, utrecht",
        "Europe/Zurich": "geneva, bern, basel, lausanne",
        "Europe/Vienna": "wien",
        "Europe/Prague": "czechia, czech republic",
        "Europe/Warsaw": "krakow",
        "Europe/Madrid": "barcelona, valencia, seville, cordoba",
        "Europe/Rome": "milan, naples, turin, florence",
        "Europe/Athens": "eet, eest, eastern european",
        "Europe/Kyiv": "ukraine, kharkiv, lviv, odesa",
        "Europe/Moscow": "msk, st petersburg",
        "Europe/Istanbul": "turkey, turkiye, ankara, izmir",
        "Africa/Lagos": "abuja",
        "Africa/Johannesburg": "cape town, pretoria, durban",
        "Asia/Tbilisi": "georgia",
        "Asia/Jerusalem": "ist",
        "Asia/Dubai": "uae, abu dhabi",
        "Asia/Riyadh": "jeddah",
        "Asia/Qatar": "doha",
        "Asia/Karachi": "islamabad, lahore",
        "Asia/Kolkata": (
            "ist, indian, new delhi, delhi, mumbai, bangalore, bengaluru, chennai, hyderabad, pune"
        ),
        "Asia/Ho_Chi_Minh": "hanoi, ho chi minh city",
        "Asia/Shanghai": "china, cst, beijing, shenzhen, guangzhou, chengdu, wuhan",
        "Asia/Pyongyang": "north korea",
        "Asia/Seoul": "korea, south korea, kst, busan",
        "Asia/Tokyo": "jst, osaka, kyoto",
        "Australia/Sydney": "canberra, aest, aedt, new south wales",
        "Australia/Brisbane": "aest",
        "Australia/Melbourne": "victoria",
        "Pacific/Auckland": "nz, new zealand, nzst, nzdt, wellington, christchurch",
    }
)
COUNTRY_CODES_BY_NAME = frozendict(
    {"us": "US", "usa": "US", "america": "US", "united states of america": "US"}
)
# US states' postal codes, as in "Austin, TX". Alone, most of them are ordinary words.
STATE_CODES_BY_ZONE = frozendict(
    {
        "America/New_York": "ct dc de fl ga in ky ma md me mi nc nh nj ny oh pa ri sc tn va vt wv",
        "America/Chicago": "al ar fl ia il in ks ky la mn mo ms nd ne ok sd tn tx wi",
        "America/Denver": "co id mt nm sd ut wy",
        "America/Phoenix": "az",
        "America/Los_Angeles": "ca id nv or wa",
        "America/Anchorage": "ak",
        "Pacific/Honolulu": "hi",
    }
)
