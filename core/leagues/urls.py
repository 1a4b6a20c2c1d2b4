from django.urls import path

from core.leagues import views

urlpatterns = [
    path("leagues", views.index),
    path("leagues/join/<invite>", views.join),
    path("leagues/<slug>", views.table),
    path("leagues/<slug>/manage", views.manage),
    path("leagues/<slug>/renew", views.renew),
    path("leagues/<slug>/remove", views.remove),
    path("leagues/<slug>/leave", views.leave),
]
