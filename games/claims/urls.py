from django.urls import URLPattern

# Under /games/CODE/.
game_patterns: list[URLPattern] = []

site_patterns: list[URLPattern] = []
